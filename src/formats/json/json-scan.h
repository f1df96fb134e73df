/* Walks JSON text without building values, for what jansson does not offer: limits that are checked before
 * memory is spent, comments, and the place of a value. Private to this folder. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Offsets below are in bytes from `text`. */
typedef struct {
    const char *text;
    size_t length;
    const char *name; /* NULL for text that is no file */
} Source;

/* Leaves out a byte-order mark. */
Source source_make(const char *text, size_t length, const char *name);

/* "name:line:column: ", or "" without a name. */
char *source_place(const Source *source, size_t offset);
void source_prefix_error(const Source *source, size_t offset, GError **error);

bool source_check_utf8(const Source *source, GError **error);
bool source_check_json_limits(const Source *source, GError **error);

/* A copy with spaces in place of its comments, or NULL if it has none. */
char *source_blank_comments(const Source *source);

/* The first offset from this one that is no white space. */
size_t source_skip_space(const Source *source, size_t offset);

/* The next two take the offset of a value. In malformed JSON they give some offset within the text. */

/* The value after it in its array. */
size_t source_next_item(const Source *source, size_t offset);

/* The value at a path such as "shapes.0.radius" within it, or as far along as can be found. */
size_t source_follow(const Source *source, size_t offset, const char *path);
