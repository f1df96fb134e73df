/* Variables whose change has a formula. */
#pragma once

#include "simulation/acts/cast.h"

/* Gives each the steady change that takes it, in the step to come, to where its formula would. */
void hold_mean_changes(Simulation *simulation, double time);
