/* Taking a slice's impacts in the order in which they happen. */
#pragma once

#include "dynamics/state/state.h"

Impacts *impacts_new(void);
void impacts_free(Impacts *impacts);
size_t impacts_footprint(const Impacts *impacts);
void impacts_resolve(World *world);
