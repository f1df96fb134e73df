/* The names that could finish the word being typed in a formula. */
#pragma once

#include "scene/scene.h"

enum {
    MOST_COMPLETIONS = 50,
};

typedef struct {
    char *text;   /* "ball.", "ball.speed", "sin(" */
    char *detail; /* what it is, translated */
} Completion;

typedef struct {
    int start;     /* the byte at which the word starts; a completion takes the place of all from there */
    bool is_whole; /* the word is a name as it stands */
    GArray *items; /* Completion, the likeliest first */
} Completions;

/* `typed` is the formula up to the cursor. With `has_parties`, "this" and "other" are offered too. */
Completions completions_find(const Scene *scene, const char *typed, bool has_parties);
void completions_clear(Completions *completions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Completions, completions_clear)
