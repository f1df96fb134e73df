/* The iterative solver. It moves the bodies that it solves, and marks them as solved. */
#pragma once

#include "dynamics/state/state.h"

IterativeSolver *iterative_solver_new(void);
void iterative_solver_free(IterativeSolver *solver);
size_t iterative_solver_footprint(const IterativeSolver *solver);
void iterative_solve(World *world);

/* Call when a body has been added, replaced or removed. */
void iterative_note_body(World *world, BodyIndex body);
