#!/bin/sh
# Fails when po/POTFILES misses a file with text to translate, or names one that has none.
po/list-sources.sh | diff --unified po/POTFILES - || {
    echo 'po/POTFILES is out of date: run ./dev translations' >&2
    exit 1
}
