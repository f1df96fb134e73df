/* Where bodies are, and putting them elsewhere. */
#pragma once

#include "dynamics/state/state.h"

BodyState body_from_kinematics(const World *world, BodyIndex index, Kinematics kinematics);

void body_take_over(World *world, BodyIndex body, const World *old, BodyIndex old_body);
