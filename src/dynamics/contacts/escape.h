/* Leading a body out of a whole of several pieces: tiles, or a concave or compound body. */
#pragma once

#include "dynamics/state/state.h"

/* Gives the pair at `index`, which has a Contact, other points or none. */
typedef void (*PointReplacer)(World *world, int index, const Manifold *manifold);

/* Looks at every pair that is PAIR_DEEP, and clears that flag. */
void escape_lead_out(World *world, PointReplacer replace);
