/* Keeping count of how exact each body's step was. */
#pragma once

#include "dynamics/state/state.h"

/* The share of a size by which something may be out of place before the user is told. */
#define TOLERATED_SHIFT 0.01

/* As a multiple of the tolerance: by how far the body is from where it should be, a tenth of a second on. */
static inline double error_of_lost_bounce(double speed, double size)
{
    return speed * 0.1 / (TOLERATED_SHIFT * size);
}

/* Keeps the worst error, with its cause. */
static inline void accuracy_worsen(Accuracy *accuracy, Shortfall cause, double error)
{
    if (!(error > accuracy->error))
        return;
    accuracy->error = error;
    accuracy->shortfall = error > 1 ? cause : SHORTFALL_NONE;
}

void accuracy_note_body(World *world, BodyIndex body, Shortfall cause, double error);

/* Adds a slice to the body's record, which starts afresh in a step's first. */
void accuracy_add_slice(SolverRecord *record, const Accuracy *slice, bool first);

/* The length that a joint row's errors are measured by, or 1 for an angle. */
double joint_row_scale(const World *world, const Row *row);
