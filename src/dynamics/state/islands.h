/* Grouping bodies that can push or pull one another. */
#pragma once

#include "dynamics/state/state.h"

/* Lists the bodies of a pair, and returns how many: three if a solid link's two ends are among them. */
int pair_bodies(const World *world, const Pair *pair, BodyIndex *bodies);
