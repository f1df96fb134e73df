/* Declaring a command's options, and reading their values. Every error here is one of usage. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The fields of a GOptionEntry for a gboolean, a `char *`, and a `char **` that collects repeats:
 *     {OPTION_TEXT("step", &options.step, "N", N_("Show this step"))},
 * Values stay the bytes that were typed: GLib's own types recode ids by the locale and read 010 as eight. */
#define OPTION_FLAG(name, flag, help) name, 0, 0, G_OPTION_ARG_NONE, flag, help, NULL
#define OPTION_TEXT(name, text, value, help) name, 0, 0, G_OPTION_ARG_FILENAME, text, help, value
#define OPTION_LIST(name, list, value, help) name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, list, help, value
#define OPTION_OUTPUT(text, help) "output", 'o', 0, G_OPTION_ARG_FILENAME, text, help, "OUT"

/* For --threads. */
#define MOST_THREADS 1024

/* Always returns false. */
bool usage_error(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* `option` is for the message, as in "--steps". A NULL text, an option not given, leaves `value` alone. */
bool option_parse_int(const char *option, const char *text, int least, int most, int *value, GError **error);
bool option_parse_number(const char *option, const char *text, double *value, GError **error);

/* As option_parse_number(), within limits. */
bool option_parse_between(const char *option, const char *text, double least, double most, double *value,
                          GError **error);

/* The items of an OPTION_LIST whose values are lists themselves: "a,b" and "c" give a, b, c. Never NULL. */
GStrv option_split_commas(char **list);
