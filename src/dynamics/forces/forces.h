/* Forces from afar. */
#pragma once

#include "dynamics/forces/streams.h"

bool forces_vary(const World *world);
void forces_clear_ledgers(World *world);

/* Notes where the awake bodies start, and the acceleration that each has there. */
void forces_begin(World *world, int slice);

/* Holds that acceleration through the slice for those whose influence has not been stepped. */
void forces_hold(World *world);

/* After the solvers, and before the bodies that they left alone coast. */
void forces_follow_streams(World *world);

/* Corrects their velocities for how the forces changed on the way. */
void forces_end(World *world);

/* Finds the influences again, without mutual forces. Damping and air are all that it looks for unless
 * `varying`. */
void forces_sample_scope(World *world, ForceScope scope, bool varying);

Vec2 weight_acceleration(const World *world, BodyIndex body);

/* A magnetic field turns the velocity and leaves the speed. */
void turn_velocity(BodyState *body, const Influence *influence, double time);
