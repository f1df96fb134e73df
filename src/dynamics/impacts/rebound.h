/* The bounces of bodies that springs shake faster than a slice can follow. */
#pragma once

#include "dynamics/state/state.h"

bool body_vibrates(const World *world, BodyIndex body);
void impacts_plan_rebounds(World *world);
void impacts_rebound(World *world);
