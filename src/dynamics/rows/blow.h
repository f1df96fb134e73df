/* The impulses of one instant, in which bodies change their velocities and do not move. */
#pragma once

#include "dynamics/rows/system.h"

/* What an equation does in a blow. */
typedef struct {
    double speed;       /* before it */
    double restitution; /* of a row that holds two things apart */
    double kept_slip;   /* of friction: the share of the sliding, after friction, that a rebound keeps */
} BlowLaw;

/* Makes an equation, whose Jacobian, kind, span and limit are set, ready for a blow. Only rigid rows and
 * friction take part: springs and motors have finite forces, and so give no impulse in an instant. */
void blow_prepare(const RowSystem *system, Equation *equation, BlowLaw law);

/* Leaves the impulses in the equations and the changes of velocity in the system. */
SolveOutcome blow_solve(RowSystem *system, const BlowLaw *laws);
