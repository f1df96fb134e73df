/* The formulas that the world follows inside its step. */
#pragma once

#include "simulation/acts/cast.h"

/* Takes the step, and counts it. */
void step_with_formulas(Simulation *simulation);
