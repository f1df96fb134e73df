/* Keeping crushed bodies out of walls. */
#pragma once

#include "dynamics/state/state.h"

/* Undoes whatever crushing has pushed into static or kinematic geometry. */
void push_out_of_walls(World *world);
