/* The bounces of bodies that springs shake faster than a slice can follow. */
#pragma once

#include "dynamics/state/state.h"

void impacts_find_vibrating(World *world);
void impacts_plan_rebounds(World *world);
void impacts_rebound(World *world);
