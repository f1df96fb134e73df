/* Variables whose change has a formula. */
#pragma once

#include "simulation/acts/cast.h"

/* Gives each the steady change that takes it, in the step to come, to where its formula would. Returns
 * whether that rests on a guess at what the world will do. */
bool foresee_mean_changes(Simulation *simulation, double time);

/* Does it again from what the world has just done, before the variables advance. */
void correct_mean_changes(Simulation *simulation, double time);
