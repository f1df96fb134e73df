/* What influence areas do to the bodies in them. */
#pragma once

#include "dynamics/state/state.h"

void areas_add_forces(World *world);
void areas_wake_reached(World *world);
