/* What held keys and the mouse joint do. */
#pragma once

#include "dynamics/forces/scope.h"

void controls_apply(World *world);
void controls_add_thrust(World *world, ForceScope scope);

/* A joint as it stands, with the motor of a held drive in place of its own. */
JointFrame controls_joint_frame(const World *world, JointIndex joint);

/* Derives world->controls.mouse_joint from the status. */
void mouse_joint_update(World *world);
