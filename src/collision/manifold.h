/* Up to two contact points between two convex shapes, with ids that last from step to step. */
#pragma once

#include "collision/separation.h"

#include <stdint.h>

/* Names the corner or edge of each shape that a point lies on. */
typedef uint16_t FeatureId;

typedef struct {
    Vec2 position; /* midway between the two outlines */
    double gap;    /* negative when they overlap */
    FeatureId id;
} ManifoldPoint;

typedef struct {
    Vec2 normal; /* unit, from a to b */
    ManifoldPoint points[2];
    int count;
} Manifold;

/* The points at which two shapes touch, or would touch, given their separation. */
Manifold manifold_from_separation(const Convex *a, Pose pose_a, const Convex *b, Pose pose_b,
                                  Separation separation);
