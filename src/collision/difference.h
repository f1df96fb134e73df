/* The Minkowski difference A − B of two cores, as GJK and EPA see it: through its support points alone.
 * It is taken in A's frame, so its precision depends on the pair and not on where the pair is. */
#pragma once

#include "collision/trace.h"

#include <float.h>

/* The tolerance as a share of the coordinates involved: a few dozen roundings. */
#define RELATIVE_TOLERANCE (32 * DBL_EPSILON)

typedef struct {
    const Convex *a, *b;
    Pose pose_a, pose_b;
    Pose b_in_a;
    double tolerance; /* grows with the support points met */
    Trace *trace;     /* may be NULL */
} Difference;

/* A point of the difference, and the corner of each core that it comes from. */
typedef struct {
    Vec2 point;
    int a, b;
} Vertex;

/* The part of the difference's outline that is nearest to the origin: a vertex or an edge, or only a
 * triangle round the origin when GJK hands over to EPA. */
typedef struct {
    Vertex vertices[3];
    int count;
    double fraction; /* of the way along an edge to its nearest point */
    Vec2 normal;     /* unit, outward */
    double distance; /* of the origin along the normal: negative inside */
} Feature;

static inline double taxicab_length(Vec2 v)
{
    return fabs(v.x) + fabs(v.y);
}

/* The farthest point along `direction`: A's farthest that way, less B's farthest the other way. */
static inline Vertex difference_support(Difference *difference, Vec2 direction)
{
    Pose pose = difference->b_in_a;
    int a = convex_support(difference->a, direction);
    int b = convex_support(difference->b, rotation_unapply(pose.rotation, vec2_negate(direction)));
    Vec2 on_a = difference->a->points[a], on_b = difference->b->points[b];
    double size = taxicab_length(on_a) + taxicab_length(on_b) + taxicab_length(pose.position);
    difference->tolerance = MAX(difference->tolerance, RELATIVE_TOLERANCE * size);
    return (Vertex){vec2_sub(on_a, pose_apply(pose, on_b)), a, b};
}

static inline bool vertex_equal(Vertex first, Vertex second)
{
    return first.a == second.a && first.b == second.b;
}

static inline Vec2 difference_to_world(const Difference *difference, Vec2 v)
{
    return rotation_apply(difference->pose_a.rotation, v);
}

static inline TraceVertex difference_trace_vertex(const Difference *difference, Vertex vertex)
{
    return (TraceVertex){
        .point = difference_to_world(difference, vertex.point),
        .on_a = pose_apply(difference->pose_a, difference->a->points[vertex.a]),
        .on_b = pose_apply(difference->pose_b, difference->b->points[vertex.b]),
        .corner_a = vertex.a,
        .corner_b = vertex.b,
    };
}

/* Returns true when the cores are apart; otherwise `feature` is a simplex that holds the origin. */
bool gjk_find_nearest(Difference *difference, Feature *feature);

/* Replaces such a simplex with the nearest part of the outline. */
void epa_find_nearest(Difference *difference, int iterations, Feature *feature);
