/* Kinematic bodies that follow a given motion. */
#pragma once

#include "dynamics/state/state.h"

/* Gives each the velocity of a parabola through the coming slice. Returns whether the contacts and the list
 * of awake bodies must be found again. */
bool guides_aim(World *world);

/* Gives them that parabola's acceleration, after forces_begin(). */
void guides_bend(World *world);
