/* The direct solver. It moves the bodies that it solves, and marks them as solved. */
#pragma once

#include "dynamics/state/state.h"

DirectSolver *direct_solver_new(void);
void direct_solver_free(DirectSolver *solver);

/* Takes the islands that it solves out of world->plan.contacts and world->plan.joints. */
void direct_solve(World *world);
