/* The impulses that each joint has passed in this step, in the world's frame. */
#pragma once

#include "dynamics/state/state.h"

/* `row` is one of those that `frame` makes, at the instant of the impulse. */
void joint_ledger_add(World *world, JointIndex joint, const JointFrame *frame, const Row *row,
                      double impulse);

/* Call after contact_ledger_begin_slice(), whose rule for sleepers it follows. */
void joint_ledger_begin_slice(World *world, int slice);
