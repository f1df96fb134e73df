/* Shapes as people author them, and their outlines and convex parts. */
#pragma once

#include "geometry/convex.h"

typedef enum {
    SHAPE_CIRCLE,
    SHAPE_BOX,
    SHAPE_CAPSULE,
    SHAPE_REGULAR,
    SHAPE_POLYGON,
    SHAPE_SURFACE,
} ShapeKind;

typedef struct {
    ShapeKind kind;
    Vec2 offset; /* with `angle`, the shape's pose in its owner's frame */
    double angle;
    double radius;  /* circle, capsule */
    double length;  /* capsule */
    Vec2 size;      /* box, regular */
    int sides;      /* regular */
    GArray *points; /* polygon, surface: Vec2 as authored; counted, and never changed once shared */
    bool closed;    /* surface */
    bool two_sided; /* surface */
} Shape;

/* Everything below is in the owner's frame: `offset` and `angle` are already applied. */

/* Appends the core's corners to an array of Vec2: a circle's centre, a capsule's two centres, a polygon's
 * outline anticlockwise, a surface's points as drawn. Repeated points are dropped. */
void shape_append_outline(const Shape *shape, GArray *corners);

/* How far the shape reaches past its core. */
double shape_rounding(const Shape *shape);

Aabb shape_bounds(const Shape *shape, Pose owner);

/* Negative inside; never negative for a surface. */
double shape_distance(const Shape *shape, Vec2 point);

/* Appends the convex parts of a solid shape: all their corners, anticlockwise, to `corners` (Vec2) and
 * each part's corner count to `counts` (int). A convex shape is one part, whatever its corner count. */
void shape_append_parts(const Shape *shape, GArray *corners, GArray *counts);
