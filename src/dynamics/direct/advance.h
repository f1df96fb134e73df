/* Taking one island through a slice, in as many substeps as its error asks for. */
#pragma once

#include "dynamics/direct/budget.h"
#include "dynamics/direct/island.h"

typedef struct {
    int division, calm; /* as in SolverRecord */
    bool damped;        /* likewise */
} Pace;

/* False if it could not get there, which leaves the world as it was. Either way the island's accuracy and its
 * system's work tell how it went. */
bool island_advance(Island *island, const Partition *partition, const IslandSummary *summary,
                    const Budget *budget, Pace *pace);
