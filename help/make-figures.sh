#!/bin/sh
# Takes the manual's screenshots anew, with the program in the given build folder (by default, build).
set -eu
top=$(dirname "$(dirname "$(realpath "$0")")")
build=$(realpath "${1:-$top/build}")
shots=$(mktemp --directory)
trap 'rm --recursive "$shots"' EXIT

ninja -C "$build" tests/app/screenshots
CAROM_SCREENSHOTS=$shots G_TEST_SRCDIR=$top/tests G_TEST_BUILDDIR=$build/tests LC_ALL=C.UTF-8 \
    "$build/tests/app/screenshots"

# A palette makes them a third of the size.
for shot in "$shots"/*.png; do
    ffmpeg -loglevel error -y -i "$shot" -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' \
        -compression_level 9 "$top/help/C/figures/$(basename "$shot")"
done
