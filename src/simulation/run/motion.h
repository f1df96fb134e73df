/* How bodies and the points of links move. */
#pragma once

#include "simulation/run/simulation.h"

/* False for NO_BODY, and for a pinned particle. */
bool body_is_dynamic(const Simulation *simulation, BodyIndex body);

/* How a body moved 0 or 1 steps ago, with `position` its present centre of mass. NO_BODY stands still. */
Kinematics body_motion_ago(const Simulation *simulation, BodyIndex body, int steps);
Vec2 body_velocity_ago(const Simulation *simulation, BodyIndex body, Vec2 point, int steps);

/* How a point of a solid link is shared between its ends. */
typedef struct {
    BodyIndex a, b;
    Vec2 anchor_a, anchor_b;
    double fraction; /* b's share */
} LinkShare;

LinkShare link_share_at(const Simulation *simulation, JointIndex link, Vec2 point);
