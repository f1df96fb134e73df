/* When a joint is overloaded, and what breaking it does. */
#pragma once

#include "dynamics/state/joint-ledger.h"

static inline bool joint_can_break(const World *world, JointIndex joint)
{
    return joint != mouse_joint_index(world) && world->blueprint->plain_joints.items[joint].breakable &&
           !world->joints.items[joint].broken;
}

/* Its mean force or torque in this step, if `more` were added to its ledger, over what it can bear. */
double joint_strain(const World *world, JointIndex joint, JointImpulse more);

/* Its ledger keeps what it passed on until now. Its pairs stay as they are until the step ends. */
void joint_break(World *world, JointIndex joint);
