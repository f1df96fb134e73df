/* What a note says, and the room that it takes. */
#pragma once

#include "geometry/aabb.h"
#include "simulation/run/simulation.h"

/* With its live values. Braces that hold no formula stay as they were written. */
char *note_dup_text(const Note *note, const Simulation *simulation);

/* In the world. */
Aabb note_bounds(const Note *note, const Simulation *simulation);
