/* Forces from afar. */
#pragma once

#include "dynamics/state/state.h"

bool forces_vary(const Blueprint *blueprint);
void forces_clear_ledgers(World *world);

/* Notes where the awake bodies start, and the acceleration that each will have throughout the slice. */
void forces_begin(World *world);

/* Corrects their velocities for how the forces changed on the way. */
void forces_end(World *world);
