/* Letting a whole body through a one-sided surface. */
#pragma once

#include "dynamics/state/state.h"

/* Sets and clears PAIR_LET_THROUGH on every pair. */
void one_way_mark_pairs(World *world);
