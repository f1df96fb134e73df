/* Gravitation and Coulomb's force. */
#pragma once

#include "dynamics/state/state.h"

MutualSum *mutual_sum_new(void);
void mutual_sum_free(MutualSum *sum);
size_t mutual_sum_footprint(const MutualSum *sum);

/* Also lists world->forces.close_passes. `unmoved` takes the last call's sums again: nothing may have moved
 * or woken since. Snapshots do not hold them, so that call must have been in the same step. */
void mutual_add_forces(World *world, bool unmoved);

/* What acts between two bodies. */
typedef struct {
    Vec2 force; /* on a */
    double energy;
    double squared_rate; /* of a circular orbit at that distance */
} Coupling;

/* Exactly, when `offset` leads from the centre of a to that of b. */
Coupling mutual_coupling(const World *world, ClosePass pass, Vec2 offset);
