/* One substep of an island. */
#pragma once

#include "dynamics/direct/island.h"

typedef struct {
    SolveOutcome outcome;
    bool wild; /* too long to mean anything */
    SubstepError error;
    double overshoot; /* if it ran past an impact, about when that was; or else endless */
} Trial;

/* Marks the rows that are about to strike, and returns how soon the first will. */
double rattle_await_impacts(Island *island);

/* Moves the bodies. It must then be undone or finished. */
Trial rattle_try(Island *island, double time);

void rattle_undo(Island *island);

/* Fits the velocities to the new poses. */
SolveOutcome rattle_finish(Island *island);

/* An overlap in line with a joint locks the two as a toggle does, and mending it then winds the joint up. */
bool rattle_makes_energy(const Island *island);
