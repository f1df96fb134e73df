/* The impacts inside an island, between its substeps. */
#pragma once

#include "dynamics/direct/island.h"

/* Takes the impacts of this instant, until nothing that has met is closing. False if that costs too much. */
bool island_take_blows(Island *island);
