/* The distance algorithm of Gilbert, Johnson and Keerthi: a simplex of support points creeps toward the
 * origin until it encloses it or can come no nearer. */
#include "collision/difference.h"

/* An iteration at least halves the arc of outline left to search, so doubles run out before this does. */
enum {
    GJK_ITERATION_CAP = 64
};

static inline void reduce_to_vertex(Feature *simplex, Vertex vertex)
{
    simplex->vertices[0] = vertex;
    simplex->count = 1;
    simplex->fraction = 0;
    simplex->distance = vec2_length(vertex.point);
    if (simplex->distance > 0)
        simplex->normal = vec2_scale(vertex.point, -1 / simplex->distance);
}

static inline void reduce_to_segment(Feature *simplex, Vertex from, Vertex to)
{
    Vec2 edge = vec2_sub(to.point, from.point);
    double before = -vec2_dot(from.point, edge), after = vec2_dot(to.point, edge);
    if (before <= 0 || after <= 0) {
        reduce_to_vertex(simplex, before <= 0 ? from : to);
        return;
    }
    /* The edge's perpendicular stays accurate however near the origin is; the nearest point does not. */
    Vec2 normal = vec2_scale(vec2_left(edge), 1 / vec2_length(edge));
    double distance = -vec2_dot(normal, before < after ? from.point : to.point);
    simplex->vertices[0] = from;
    simplex->vertices[1] = to;
    simplex->count = 2;
    simplex->fraction = before / (before + after);
    simplex->normal = distance < 0 ? vec2_negate(normal) : normal;
    simplex->distance = fabs(distance);
}

/* The origin and the new vertex are both in front of the old edge, so only the two new edges can be nearest.
 */
static inline void reduce_triangle(Feature *simplex, Vertex apex)
{
    Vertex first = simplex->vertices[0], second = simplex->vertices[1];
    double winding = vec2_cross(vec2_sub(second.point, first.point), simplex->normal);
    bool past_first = vec2_cross(apex.point, vec2_sub(first.point, apex.point)) * winding < 0;
    bool past_second = vec2_cross(apex.point, vec2_sub(second.point, apex.point)) * winding > 0;
    if (past_first && past_second)
        past_first = vec2_dot(apex.point, vec2_sub(first.point, apex.point)) < 0;
    if (past_first || past_second) {
        reduce_to_segment(simplex, past_first ? first : second, apex);
        return;
    }
    simplex->vertices[0] = winding > 0 ? first : second;
    simplex->vertices[1] = winding > 0 ? second : first;
    simplex->vertices[2] = apex;
    simplex->count = 3;
    simplex->distance = 0;
}

static inline bool holds(const Feature *simplex, Vertex vertex)
{
    for (int i = 0; i < simplex->count; i++)
        if (vertex_equal(simplex->vertices[i], vertex))
            return true;
    return false;
}

static inline double gain_of(const Feature *simplex, Vertex support)
{
    return simplex->count > 0 ? vec2_dot(support.point, simplex->normal) + simplex->distance : 0;
}

static inline GjkOutcome advance(Feature *simplex, Vertex support, double tolerance)
{
    if (simplex->count == 0)
        reduce_to_vertex(simplex, support);
    else if (holds(simplex, support) || !(gain_of(simplex, support) > tolerance))
        return GJK_APART;
    else if (simplex->count == 1)
        reduce_to_segment(simplex, simplex->vertices[0], support);
    else
        reduce_triangle(simplex, support);

    if (simplex->count == 3)
        return GJK_ENCLOSED;
    return simplex->distance <= tolerance ? GJK_TOUCHING : GJK_ADVANCED;
}

static void record(const Difference *difference, const Feature *before, Vertex support, const Feature *after,
                   GjkOutcome outcome)
{
    GjkIteration iteration = {
        .direction = difference_to_world(difference, before->normal),
        .support = difference_trace_vertex(difference, support),
        .gain = gain_of(before, support),
        .count = before->count + (outcome != GJK_APART),
        .closest = difference_to_world(difference, vec2_scale(after->normal, -after->distance)),
        .outcome = outcome,
    };
    for (int i = 0; i < iteration.count; i++) {
        Vertex vertex = i < before->count ? before->vertices[i] : support;
        iteration.simplex[i] = difference_trace_vertex(difference, vertex);
        iteration.kept[i] = holds(after, vertex);
    }
    g_array_append_val(difference->trace->gjk, iteration);
}

static Vec2 rough_middle(const Convex *convex)
{
    return vec2_lerp(convex->points[0], convex->points[convex->count / 2], 0.5);
}

bool gjk_find_nearest(Difference *difference, Feature *feature)
{
    Vec2 a_to_b =
        vec2_sub(pose_apply(difference->b_in_a, rough_middle(difference->b)), rough_middle(difference->a));
    *feature = (Feature){.normal = vec2_unit_or(a_to_b, vec2(0, 1))};

    GjkOutcome outcome = GJK_ADVANCED;
    for (int iteration = 1; outcome == GJK_ADVANCED; iteration++) {
        Feature before = *feature;
        Vertex support = difference_support(difference, feature->normal);
        outcome = advance(feature, support, difference->tolerance);
        if (outcome == GJK_ADVANCED && iteration == GJK_ITERATION_CAP)
            outcome = GJK_CAPPED;
        if (difference->trace)
            record(difference, &before, support, feature, outcome);
    }
    return outcome == GJK_APART || outcome == GJK_CAPPED;
}
