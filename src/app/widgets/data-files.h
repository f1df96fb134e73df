/* Finds the application's own files, whether it is installed or runs from its build folder. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef enum {
    DATA_EXAMPLES,
    DATA_HELP,
    DATA_LOCALES,
    DATA_PARTS,
    DATA_SCHEMAS,
} DataFolder;

/* Whether other programs find them too: they are installed, in a prefix that the desktop searches. */
bool data_is_on_search_path(void);

/* The path of `name` in that folder, or of the folder itself when `name` is NULL. */
char *data_path(DataFolder folder, const char *name);

GSettings *data_settings_new(void);
