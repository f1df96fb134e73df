/* Keeping each pair's contact points true to the poses. */
#pragma once

#include "dynamics/state/state.h"

void narrow_phase_update(World *world, bool with_events);
