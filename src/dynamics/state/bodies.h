/* Where bodies are, and setting their speed. */
#pragma once

#include "dynamics/state/state.h"

BodyState body_from_kinematics(const World *world, BodyIndex index, Kinematics kinematics);

/* What is locked or static stays still, whatever it is told. */
void body_drop_locked_motion(const BodyModel *model, BodyState *body);

/* Wakes it. */
void body_set_velocity(World *world, BodyIndex index, Vec2 velocity, double spin);
