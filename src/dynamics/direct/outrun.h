/* Bodies that outrun the search for their contacts. */
#pragma once

#include "dynamics/direct/island.h"

/* Whether a force has taken a member so much farther than it was going that it may have passed something. */
bool island_has_outrun_search(Island *island);
