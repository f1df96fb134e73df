#!/usr/bin/env bash
# Usage: check-installed.sh MESON BUILD PREFIX LIBDIR. Installs to a scratch folder and, from outside the
# checkout, runs every command of the reference pages and the thumbnailer against that copy.
set -euo pipefail
top=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT

"$1" install -C "$2" --quiet --destdir "$scratch/root" >&2
prefix=$scratch/root$3
libdir=$prefix/$4
sed --in-place "s|^prefix=.*|prefix=$prefix|" "$libdir/pkgconfig/carom-1.pc"

# The system's Python is the one that has the gi module.
export PATH=$prefix/bin:/usr/bin:$PATH HOME=$scratch PKG_CONFIG_PATH=$libdir/pkgconfig
export LD_LIBRARY_PATH=$libdir GI_TYPELIB_PATH=$libdir/girepository-1.0
unset "${!GIT_@}"

# A block that opens with ```sh is run, less the lines that build Carom itself. One that opens with
# ```LANGUAGE NAME is saved under that name.
run_page() {
    cp "$top"/help/reference/{throw.carom,cart-pole.py} "$prefix"/share/carom/examples/*.carom .
    awk '/^```/ { file = open ? "" : $1 == "```sh" ? "commands.sh" : $2; open = !open; next }
         file && !/^(\.\/dev|\.ci\/run|meson|ninja|CC=)/ { print > file }' "$1"
    [[ ! -f commands.sh ]] || bash -ex -o pipefail commands.sh
}

examples_agree_with_the_command_line() {
    cd ../library.md
    local expected
    expected=$(carom-cli run throw.carom --steps 150 --hold Up:0:0.5 --watch ball.x | tail -n 1 | cut -d , -f 3)
    for result in "$(./throw | tail -n 1)" "$(python3 throw.py | tail -n 1)"; do
        awk -v a="$expected" -v b="${result##* }" 'BEGIN { exit !(a > 1 && a == b) }'
    done
}

# thumbnail FILE
thumbnail() {
    local line
    line=$(sed --quiet 's|^Exec=[^ ]*/||p' "$prefix/share/thumbnailers/org.carom.Carom.thumbnailer")
    line=${line//%s/128} && line=${line/\%i/$1} && bash -c "${line/\%o/thumbnail.png}"
    [[ $(od --address-radix=n --format=u4 --endian=big --skip-bytes=16 --read-bytes=8 thumbnail.png | xargs) == '128 128' ]]
    rm thumbnail.png
}

thumbnails() {
    cp "$top/help/reference/throw.carom" .
    carom-cli run throw.carom --steps 10 --record throw.caromrec
    thumbnail throw.carom
    thumbnail throw.caromrec
}

# report NAME COMMAND...: one case of TAP, run in a folder of its own.
count=0
report() {
    mkdir "$scratch/$1"
    set +e
    (set -e && cd "$scratch/$1" || exit; "${@:2}") >"$scratch/log" 2>&1
    local status=$?
    set -e
    count=$((count + 1))
    if ((status == 0)); then
        echo "ok $count $1"
    else
        echo "not ok $count $1"
        tail --lines 8 "$scratch/log" | sed "s/^/$1: /" >&2
    fi
}

for page in "$top"/help/reference/*.md; do
    report "$(basename "$page")" run_page "$page"
done
report examples examples_agree_with_the_command_line
report thumbnails thumbnails
echo "1..$count"
