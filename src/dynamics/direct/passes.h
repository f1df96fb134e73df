/* An island's close passes: the pairs whose gravitation or Coulomb force changes within a slice. */
#pragma once

#include "dynamics/direct/island.h"

/* Also takes their forces out of the members' `distant`. */
void passes_gather(Island *island, const Partition *partition);

/* The longest substep that the tightest allows, which grows as the work that it may do runs out. */
double passes_horizon(const Island *island, Work spare, Work planned);

/* After a move. */
void passes_add_forces(Island *island);

/* Makes that move final. */
void passes_advance(Island *island);

/* Adds to the island's accuracy the energy that its substeps have made or lost. */
void passes_judge(Island *island);

/* The square of the angle that the tightest would turn in a whole slice. */
double passes_phase(const World *world, const Partition *partition, int32_t label);
