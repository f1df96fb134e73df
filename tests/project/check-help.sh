#!/bin/sh
# Fails when the manual is invalid, is not all installed, or names a control that the program does not have.
set -eu

for check in validate links media orphans; do
    yelp-check "$check" help/C/*.page
done

for file in help/C/*.page help/C/figures/*; do
    grep --quiet --fixed-strings "'${file#help/C/}'" help/meson.build || {
        echo "help/meson.build does not install $file" >&2
        exit 1
    }
done

# Without the underscores of mnemonics.
program=$(find src '(' -name '*.[ch]' -o -name '*.ui' ')' -exec cat {} + | tr --delete _)
cat help/C/*.page | tr --squeeze-repeats '\n ' ' ' | grep --only-matching '<gui>[^<]*' | cut --characters=6- |
    sort --unique | while read -r label; do
    case $program in
    *"\"$label\""* | *">$label<"*) ;;
    *)
        echo "The manual names \"$label\", which the program does not show" >&2
        exit 1
        ;;
    esac
done
