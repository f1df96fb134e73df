/* Results, which go to standard output, and messages, which go to standard error. Print text with printf():
 * LC_NUMERIC is always "C" here, and g_print() would recode ids by the locale. */
#pragma once

#include "formats/files/scene-file.h"
#include "formats/json/json.h"

#include <stdbool.h>
#include <stdint.h>

/* "-" stands for standard input or output. */
bool is_standard_stream(const char *path);

/* Replaces the file whole or not at all; "-" writes to standard output. */
bool output_file(const char *path, GBytes *contents, GError **error);

/* The format that the name's extension asks for; "-" is .carom. Any other is an error of usage. */
bool output_format_for_path(const char *path, SceneFormat *format, GError **error);

/* Also prints what the format could not hold. */
bool output_scene(const Scene *scene, const char *path, SceneFormat format, GError **error);

/* These take the value: the first indents it, and the second keeps it on one line. */
void output_json(json_t *value);
void output_json_line(json_t *value);

/* Unlike json_string(), it accepts bytes that are not UTF-8, as in a file's name. */
json_t *output_json_string(const char *text);

/* Prints csv_cell(text). */
void output_csv_text(const char *text);

/* Ends a row. If standard output has failed this ends the program, and quietly when a pipe was closed. */
void output_end_line(void);

/* The same check for whatever is still buffered. */
void output_finish(void);

void output_hash(uint64_t hash);

/* A line on standard error, after the program's name. */
void output_message(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A message for each; the list may be NULL. */
void output_warnings(char **warnings);

/* Shows how far long work has come, if standard error is a terminal. Cheap enough to call every step. */
void output_progress(double done, double total);
void output_clear_progress(void);
