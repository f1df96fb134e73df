/* JSON text in and out: jansson, with Carom's limits, messages and numbers. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Reads any JSON value. The message starts with "name:line:column: ", or has no place if `name` is NULL. */
json_t *json_text_parse(const char *text, size_t length, const char *name, GError **error);

/* Appends a value on one line, with each number in its shortest form. */
void json_text_append(GString *out, const json_t *json);
void json_text_append_string(GString *out, const char *string);
char *json_text_line(const json_t *json);

/* Several lines, indented, with short lists kept on one; it ends with a newline. */
char *json_text_indented(const json_t *json);

/* Checks typed JSON and returns it as json_text_line() would. */
char *json_text_normalize(const char *text, GError **error);

/* The user's own JSON as an object keeps it, and back again. Text that is no JSON comes back as a string. */
char *json_text_keep(const json_t *json, GError **error);
json_t *json_text_recall(const char *text);

/* A number that is written without a fraction if it has none; null if it is not finite. */
json_t *json_from_number(double number);
