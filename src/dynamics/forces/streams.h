/* The drag of the world's air, and the quadratic drag of areas. */
#pragma once

#include "dynamics/forces/scope.h"

static inline bool world_has_air(const World *world)
{
    return world->blueprint->parameters.drag > 0 || world->blueprint->parameters.quadratic_drag > 0;
}

static inline bool body_is_in_stream(const World *world, BodyIndex body)
{
    return world->forces.influences.count > 0 && world->forces.influences.items[body].stream.weight > 0;
}

static inline Vec2 stream_force(const Stream *stream)
{
    return vec2_add(stream->linear_force, stream->quadratic_force);
}

/* A fluid that goes past one point of a body. Each coefficient is already times the width. */
typedef struct {
    Vec2 flow, arm;
    double linear, quadratic;
} Current;

/* Returns its force for each metre a second of relative velocity. */
double stream_add(World *world, BodyIndex index, Current current);

void streams_add_air(World *world, ForceScope scope);

/* All the drag on a body for a time, as one that dies away exponentially. */
typedef struct {
    Acceleration first;
    double linear_rate, angular_rate;
} Drag;

/* From the body's present velocity. It is `loose` if nothing but `pull` acts on it besides. */
Drag stream_drag(const World *world, BodyIndex index, Vec2 pull, double time, bool loose);

/* The steady acceleration that gives the same velocity after that time. */
Acceleration drag_mean_acceleration(Drag drag, Acceleration pull, double time);

/* (1 − e^−z) / z for z = rate · time: the mean of a decaying drag, as a share of its first value. */
double drag_share(double rate, double time);
