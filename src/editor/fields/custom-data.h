/* An object's custom data as rows of a key and a value. `data` is its JSON text, or NULL for none. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Keys and values in turn, as people read them. A value is JSON, but for text that could not be taken for
 * any. NULL if the data is something other than a JSON object. */
GStrv custom_data_list(const char *data);

/* Each of these gives the new data in `*changed`, which is NULL once nothing is left. */

/* The row after the last is a new one. */
bool custom_data_set_key(const char *data, int row, const char *key, char **changed, GError **error);
bool custom_data_set_value(const char *data, int row, const char *typed, char **changed, GError **error);
bool custom_data_remove(const char *data, int row, char **changed, GError **error);

/* Typed JSON, or nothing, in place of it all. */
bool custom_data_replace(const char *typed, char **changed, GError **error);
