/* A running world: how to step it, steer it, copy it and resume it. dynamics/public/report.h reads it. */
#pragma once

#include "dynamics/public/blueprint.h"

typedef struct World World;

/* Takes a reference. Contacts are found at once, so that step 0 can be inspected. */
World *world_new(Blueprint *blueprint);
World *world_copy(const World *world);
void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

/* Advances by 1 / rate seconds. */
void world_step(World *world);

/* At most this many threads work inside a step; 1 by default. Results do not depend on it. */
void world_set_threads(World *world, int threads);

/* Everything that changes, reports included, packed small. It restores into any world of the same
 * blueprint, or of one built in the same way, which then goes on with the same bits. Not a file format. */
GBytes *world_save_state(const World *world);
void world_restore_state(World *world, GBytes *state);
World *world_new_in_state(Blueprint *blueprint, GBytes *state);

/* Of the poses, velocities, sleep and broken joints. */
uint64_t world_hash(const World *world);

/* How a run goes on after an edit: a world of the changed blueprint that has taken over the motion,
 * contact and joint impulses, breaks, grab and threads of the old one. Everything wakes. The arrays give
 * each new body's and joint's index in the old world, or NO_BODY or NO_JOINT. */
World *world_new_after(Blueprint *blueprint, const World *old, const BodyIndex *old_bodies,
                       const JointIndex *old_joints);

/* These wake whatever they touch. */

void world_set_kinematics(World *world, BodyIndex body, Kinematics kinematics);
void world_apply_impulse(World *world, BodyIndex body, Vec2 impulse, Vec2 point);
void world_hold_control(World *world, ControlIndex control, bool held);

/* Finds the contacts again after world_set_kinematics(), for those who look before the next step. The
 * step would do it itself, but a replay must call this wherever the first run did. */
void world_refresh_contacts(World *world);

/* A mouse joint: it pulls the point of a dynamic body that is now at `point` toward a target, with a force
 * limited by the body's mass. Letting go leaves the body its velocity. */
void world_grab(World *world, BodyIndex body, Vec2 point);
void world_move_grab(World *world, Vec2 target);
void world_release_grab(World *world);
