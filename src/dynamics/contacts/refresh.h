/* Finding the contacts again after something other than a step has moved the bodies. */
#pragma once

#include "dynamics/state/state.h"

typedef struct {
    Pair pair;
    Contact contact;
} SavedPair;

/* Finds all pairs afresh, and gives each what a pair of the same pieces had. It sorts `old`. */
void refresh_from(World *world, SavedPair *old, int count);

/* The pairs that have anything to hand on. */
SavedPair *save_pairs(const World *world, int *count);
