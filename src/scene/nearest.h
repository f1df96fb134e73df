/* Finds the known name that a mistyped one was most likely meant to be. */
#pragma once

#include "scene/error.h"

/* Start with {.wanted = name}, offer every known name, then read `best`: NULL if none was offered. */
typedef struct {
    const char *wanted;
    const char *best;
    int distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *known);

/* The same for a NULL-terminated list. */
const char *nearest_name(const char *wanted, const char *const *known);

/* Takes a sentence and returns it followed by "Did you mean “best”?", or alone if `best` is NULL. */
char *nearest_suggest(char *sentence, const char *best);

/* Sets SCENE_ERROR_UNKNOWN_NAME with such a message, and returns false. */
bool nearest_fail(GError **error, const char *best, const char *format, ...) G_GNUC_PRINTF(3, 4);
