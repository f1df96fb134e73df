/* Enclosed gas. */
#pragma once

#include "dynamics/forces/scope.h"

void gas_add_forces(World *world, ForceScope scope);

/* The work done on all gases, at constant temperature, to bring them from their rest areas. */
double gas_energy(const World *world);
