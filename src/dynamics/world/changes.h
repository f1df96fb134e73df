/* What every change to a world does first, and what a run of them does last. */
#pragma once

#include "dynamics/state/state.h"

/* Makes the blueprint this world's alone, and returns it. A world that had blown up may go on. */
Blueprint *changes_begin(World *world);

/* Whether world_refresh_contacts() has nothing left to do for any change. */
bool changes_are_settled(const World *world);

/* As sleep_wake_soon(), for the bodies that it acts on. */
void changes_wake_joint(World *world, JointIndex joint);

/* Notes that the pairs which the joint allows, forbids or is in must be found again. */
void changes_renew_pairs(World *world, const JointModel *joint);

/* Each is in use, or is NO_BODY or NO_JOINT. */
void changes_assert_bodies(const World *world, const BodyIndex *bodies, int count);
void changes_assert_joints(const World *world, const JointIndex *joints, int count);
