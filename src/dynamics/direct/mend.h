/* Parting overlaps and closing joints by position alone, so that no velocity is left behind. */
#pragma once

#include "dynamics/direct/island.h"

/* One slice's worth. False if it costs too much. */
bool island_mend(Island *island);
