#!/usr/bin/env bash
# Usage: make-manual.sh TEMPLATE PROGRAM. Prints the man page, with each command's own --help as its section.
set -euo pipefail
export LC_ALL=C.UTF-8
program=$(realpath "$2")

describe() {
    "$program" "$1" --help | sed 's/\\/\\e/g; s/-/\\-/g; s/'\''/\\(aq/g' | awk '
        /^(Usage|Options|Examples):$/ { part = $1; if (part == "Examples:") print ".PP\nExamples:"; next }
        !NF || /\\-\\-(help|version) / { next }
        part == "Usage:" && /^ / { sub(/^ +/, ""); print ".SS \"" $0 "\""; next }
        part == "Usage:" { print $0 (/\.$/ ? "" : "."); next }
        part == "Options:" { split($0, cells, /  +/); print ".TP\n.B " cells[2] "\n" cells[3] "."; next }
        { sub(/^ +/, ""); print ".IP \"\" 2\n.na\n" $0 "\n.ad" }'
}

sed '/^@COMMANDS@$/,$d' "$1"
for command in $("$program" --help | sed --quiet '/^Commands/,/^$/s/^  \([a-z]*\).*/\1/p'); do
    describe "$command"
done
sed '1,/^@COMMANDS@$/d' "$1"
