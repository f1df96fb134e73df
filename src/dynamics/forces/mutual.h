/* Gravitation and Coulomb's force. */
#pragma once

#include "dynamics/state/state.h"

MutualSum *mutual_sum_new(void);
void mutual_sum_free(MutualSum *sum);
size_t mutual_sum_footprint(const MutualSum *sum);

/* Also lists world->forces.close_passes. `unmoved` takes the last call's sums again: nothing may have moved
 * or woken since. Snapshots do not hold them, so that call must have been in the same step. */
void mutual_add_forces(World *world, bool unmoved);

/* The exact force on `on`, when `offset` leads from its centre to that of `from`. */
Vec2 mutual_force_between(const World *world, BodyIndex on, BodyIndex from, Vec2 offset);
