/* Bounding the pairs of bodies that lie on one spot. */
#pragma once

#include "dynamics/state/state.h"

enum {
    CONGESTING_PIECES = 64
};

/* Whether its middle lies inside that many pieces of other moving bodies that it would collide with. */
bool piece_is_congested(const World *world, const Tree *moving_tree, PieceIndex piece);

/* Adds every pair that is missing, except those of two congested pieces. Returns whether any is congested. */
bool congestion_add_pairs(World *world, const Tree *static_tree, const Tree *moving_tree);
