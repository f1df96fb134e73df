/* Moving one island through a slice, with its rows solved directly. */
#pragma once

#include "dynamics/direct/row-solver.h"

typedef struct {
    const int32_t *contacts;
    int contact_count;
    const JointIndex *joints;
    int joint_count;
} Island;

/* What a row has done in the slice so far. */
typedef struct {
    double force; /* in the last substep */
    double total;
    double curve; /* the part of its change over a substep that its speed does not explain */
} Tally;

typedef struct {
    LIST(Tally) tallies;
    LIST(BodyState) before; /* by member, at the start of the substep */
    LIST(Acceleration)
    bends; /* by member: how stiffly tension holds it against moving sideways and turning */
    int joint_rows;
} Rattle;

/* False, with nothing changed, if a factorisation would cost more than `most_cost`. */
bool rattle_advance(Rattle *rattle, World *world, Island island, double most_cost);

void rattle_clear(Rattle *rattle);
