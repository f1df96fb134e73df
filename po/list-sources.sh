#!/bin/sh
# Prints what POTFILES should hold: every file with text to translate. Run it from the top of the checkout.
set -eu
grep --recursive --files-with-matches --extended-regexp \
    --include='*.[ch]' --include='*.ui' --include='*.in' --include='*.gschema.xml' \
    '\b(N?C?_|d?n?gettext|g_dngettext)\(|translatable="yes"|<summary>|<comment>|^Name=' data src |
    LC_ALL=C sort
