/* Enclosed gas. */
#pragma once

#include "dynamics/state/state.h"

void gas_add_forces(World *world);

/* The work done on all gases, at constant temperature, to bring them from their rest areas. */
double gas_energy(const World *world);
