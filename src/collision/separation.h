/* How far apart two convex shapes are, or how deep they overlap: GJK, then EPA. */
#pragma once

#include "geometry/convex.h"

/* Every iteration of both algorithms; see collision/trace.h. */
typedef struct Trace Trace;

/* A higher cap on EPA counts as this one. */
enum {
    SEPARATION_MOST_EPA_ITERATIONS = 1000
};

typedef struct {
    double distance; /* between the rounded shapes; minus the depth when they overlap */
    Vec2 normal;     /* unit, from a to b; repeatable even for coincident shapes */
    Vec2 point_a;    /* the closest or deepest points, on each rounded shape */
    Vec2 point_b;
} Separation;

/* GJK runs on the cores, and EPA when the cores touch or overlap. All results are in the world's frame,
 * and tolerances scale with the shapes. Allocates nothing unless `trace` is given. If EPA reaches its cap,
 * the depth still parts the shapes, but may not be the least that does. */
Separation separation_find(const Convex *a, Pose pose_a, const Convex *b, Pose pose_b, int epa_iterations,
                           Trace *trace);
