/* Solving a row system. */
#pragma once

#include "dynamics/rows/system.h"

/* Starts from the equations' impulses as a guess at which of them are clamped. */
SolveOutcome row_system_solve(RowSystem *system);

/* Goes on from the last answer, after a small change to some `excess`. */
SolveOutcome row_system_resume(RowSystem *system);
