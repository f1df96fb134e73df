/* Finding the contacts again after something other than a step has moved the bodies. */
#pragma once

#include "dynamics/state/state.h"

/* Finds all pairs, with no memory of any. */
void refresh_afresh(World *world);

/* Does what world->status.contacts asks for. */
void refresh_stale(World *world);

/* Finds again the pairs of the bodies and pieces in world->changes, and notes the islands that they touched
 * before or touch now. */
void refresh_changed(World *world);
