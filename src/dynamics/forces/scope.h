/* The bodies that forces are being found for: all that are awake, or one island part of the way through a
 * slice. */
#pragma once

#include "dynamics/state/state.h"

typedef struct {
    const BodyIndex *bodies;
    int count;
    int32_t island; /* NO_ISLAND for all */
    double time;    /* since the slice began */
} ForceScope;

struct Instant {
    const World *world;
    ForceScope scope;
    double ahead; /* of the scope's time */
};

static inline bool scope_holds(const World *world, ForceScope scope, BodyIndex body)
{
    return scope.island == NO_ISLAND || world->plan.islands.items[body] == scope.island;
}

/* Other islands are at other times, so their bodies are taken to coast. */
static inline BodyState scope_body_state(const World *world, ForceScope scope, BodyIndex body)
{
    if (scope_holds(world, scope, body) || !body_is_awake(world, body))
        return world->bodies.items[body];
    return body_coast(&world->solver.starts.items[body], world->forces.accelerations.items[body], scope.time);
}

static inline Vec2 body_origin(const World *world, BodyIndex body, const BodyState *state)
{
    return pose_apply(body_frame(state), vec2_negate(body_detail(world->blueprint, body)->pivot));
}

static inline Pose scope_body_pose(const World *world, ForceScope scope, BodyIndex body)
{
    BodyState state = scope_body_state(world, scope, body);
    return (Pose){body_origin(world, body, &state), state.rotation};
}

static inline Vec2 scope_body_center(const World *world, ForceScope scope, BodyIndex body)
{
    return pose_apply(scope_body_pose(world, scope, body),
                      body_detail(world->blueprint, body)->mass.local_center);
}
