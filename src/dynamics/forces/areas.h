/* What influence areas do to the bodies in them. */
#pragma once

#include "dynamics/forces/scope.h"

void areas_add_forces(World *world, ForceScope scope);
void areas_wake_reached(World *world);
