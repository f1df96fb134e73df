/* A body's mass as a draft has it, for edits that must keep its momentum. */
#pragma once

#include "scene/scene.h"

typedef struct {
    double mass;
    double inertia; /* about the centre */
    Vec2 center;    /* in the world */
} BodyMass;

/* As if it were free to move. Surfaces alone weigh nothing. */
BodyMass weigh_body(const Object *body);

/* The velocity with which a point of the body starts; both points are in the world. */
Vec2 start_velocity_at(const Object *body, Vec2 center, Vec2 point);
