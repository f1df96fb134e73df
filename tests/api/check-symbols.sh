#!/usr/bin/env bash
# Usage: check-symbols.sh LIBRARY PROGRAM. The library exports exactly what symbols.txt lists, and neither
# it nor carom-cli needs GTK. Programs depend on every line of that list for good: only ever add to it.
set -euo pipefail

nm --dynamic --defined-only --format=just-symbols "$1" | LC_ALL=C sort |
    diff --unified "$(dirname "$0")/symbols.txt" -

libraries=$(ldd "$@")
if grep libgtk <<<"$libraries"; then
    exit 1
fi
