/* Makes the world of a scene. */
#pragma once

#include "simulation/run/binding.h"

/* Binds every object of a new binding. `like` and its world may be NULL; the more objects it shares, the less
 * work is done again. */
World *build_world(Binding *binding, const Binding *like, const World *like_world);
