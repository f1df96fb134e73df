/* What keeps a taut island stable in substeps that are too long for it. */
#pragma once

#include "dynamics/direct/island.h"

/* Solves a move whose equations are set, with dampers across the joints. They follow the island's rows among
 * the equations, until dampers_remove(). */
SolveOutcome dampers_solve_move(Island *island);

/* Adds what the dampers gave to their joints' totals. */
void dampers_add_impulses(Island *island);

void dampers_remove(Island *island);
