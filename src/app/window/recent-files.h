/* The list of files last opened or saved, kept in the settings. */
#pragma once

#include <gio/gio.h>

void recent_files_add(GSettings *settings, GFile *file);
void recent_files_remove(GSettings *settings, GFile *file);

/* Replaces the menu's items with one "win.open-file" for each. */
void recent_files_fill_menu(GSettings *settings, GMenu *menu);
