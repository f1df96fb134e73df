/* One substep of an island. */
#pragma once

#include "dynamics/direct/trial.h"

/* Marks the rows that are about to strike, and returns how soon the first will. */
double rattle_await_impacts(Island *island);

/* Moves the bodies. It must then be undone or finished. */
Trial rattle_try(Island *island, double time);

void rattle_undo(Island *island);

/* Fits the velocities to the new poses. */
SolveOutcome rattle_finish(Island *island);
