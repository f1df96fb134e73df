/* Moving one island through a slice, with its rows solved directly. */
#pragma once

#include "dynamics/rows/row-solver.h"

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

/* How stiffly tension holds a body against moving sideways and against turning. */
typedef struct {
    double sideways, turning;
} Bend;

typedef struct {
    LIST(Tally) tallies;
    LIST(BodyState) before; /* by member, at the start of the substep */
    LIST(Bend) bends;       /* by member */
    int joint_rows;
    LIST(JointLedger) ledgers; /* as the slice began, for a second try */
} Rattle;

/* False, with no body moved, if a factorisation would cost more than `most_cost` or the joints' forces are
 * too great to follow, as in a chain that is too short for its span. */
bool rattle_advance(Rattle *rattle, World *world, Island island, double most_cost);

void rattle_clear(Rattle *rattle);
