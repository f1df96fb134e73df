/* Making a world. */
#pragma once

#include "dynamics/state/state.h"

/* A world that has no boxes or pairs yet. */
World *world_new_unplaced(Blueprint *blueprint);
