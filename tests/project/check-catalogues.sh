#!/bin/sh
# Fails when a catalogue leaves a string of the sources untranslated, or gets its plurals or formats wrong.
set -eu
template=$(mktemp)
trap 'rm -f "$template"' EXIT

# The keywords are those of Meson's glib preset, which po/meson.build uses.
po/list-sources.sh | xgettext --files-from=- --output="$template" --from-code=UTF-8 \
    --keyword=_ --keyword=N_ --keyword=C_:1c,2 --keyword=NC_:1c,2 \
    --keyword=g_dcgettext:2 --keyword=g_dngettext:2,3 --keyword=g_dpgettext2:2c,3

status=0
while read -r language; do
    catalogue=po/$language.po
    msgfmt --check --output-file=/dev/null "$catalogue" || status=1
    msgcmp --no-fuzzy-matching "$catalogue" "$template" || {
        echo "$catalogue is incomplete: run ./dev translations, then translate what these list:" >&2
        echo "  msgattrib --untranslated $catalogue; msgattrib --only-fuzzy $catalogue" >&2
        status=1
    }
done <po/LINGUAS
exit $status
