/* How good a substep was. */
#pragma once

#include "dynamics/direct/island.h"

typedef struct {
    SolveOutcome outcome;
    bool wild; /* too long to mean anything */
    SubstepError error;
    double overshoot; /* if it ran past an impact, about when that was; or else endless */
} Trial;

/* After the move. Adds to `error` and `wild`. */
void trial_judge(Island *island, Trial *trial);

/* An overlap in line with a joint locks the two as a toggle does, and mending it then winds the joint up. */
bool island_makes_energy(const Island *island);
