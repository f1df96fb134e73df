/* Gravitation, Coulomb's force, and enclosed gas. */
#pragma once

#include "dynamics/state/state.h"

void mutual_add_forces(World *world);
void gas_add_forces(World *world);
