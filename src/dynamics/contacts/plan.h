/* Deciding what holds each pair apart in a slice. */
#pragma once

#include "dynamics/state/state.h"

/* Sorts the pairs into contacts to solve and pairs to sweep, and lists the joints to solve. */
void plan_slice(World *world, bool first);

bool plan_may_bounce(const World *world, const Pair *pair);

/* Below this speed of approach a bounce would be over within the slice, so the two are at rest. */
double plan_resting_speed(const World *world, BodyIndex a, BodyIndex b, Vec2 normal);
