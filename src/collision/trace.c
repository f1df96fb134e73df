/* The buffers of a trace, and the outline that its points lie on. */
#include "collision/trace.h"

#include "geometry/outline.h"

Trace *trace_new(void)
{
    Trace *trace = g_new0(Trace, 1);
    trace->gjk = g_array_new(FALSE, FALSE, sizeof(GjkIteration));
    trace->epa = g_array_new(FALSE, FALSE, sizeof(EpaIteration));
    trace->vertices = g_array_new(FALSE, FALSE, sizeof(TraceVertex));
    return trace;
}

void trace_free(Trace *trace)
{
    g_array_unref(trace->gjk);
    g_array_unref(trace->epa);
    g_array_unref(trace->vertices);
    g_free(trace);
}

void trace_clear(Trace *trace)
{
    g_array_set_size(trace->gjk, 0);
    g_array_set_size(trace->epa, 0);
    g_array_set_size(trace->vertices, 0);
}

static Vec2 edge_from(const Convex *convex, Pose pose, int corner)
{
    return rotation_apply(pose.rotation,
                          vec2_sub(convex->points[convex_next(convex, corner)], convex->points[corner]));
}

/* Walks both outlines at once, always along the edge that has turned least. */
void trace_append_difference(const Convex *a, Pose pose_a, const Convex *b, Pose pose_b, GArray *corners)
{
    /* A direction that no edge is likely to face, so that neither start is a tie. */
    const Vec2 start = {0.3141592653589793, -1};
    int on_a = convex_support(a, rotation_unapply(pose_a.rotation, start));
    int on_b = convex_support(b, rotation_unapply(pose_b.rotation, vec2_negate(start)));
    int left_a = a->count > 1 ? a->count : 0, left_b = b->count > 1 ? b->count : 0;
    g_autofree Vec2 *points = g_new(Vec2, a->count + b->count);
    int count = 0;
    do {
        points[count++] = vec2_sub(pose_apply(pose_a, a->points[on_a]), pose_apply(pose_b, b->points[on_b]));
        Vec2 along_a = edge_from(a, pose_a, on_a), along_b = vec2_negate(edge_from(b, pose_b, on_b));
        /* Measured from the direction opposite to the start's tangent, the angles rise from -π to π. */
        Rotation back = {start.y, -start.x};
        bool a_first =
            vec2_angle(rotation_unapply(back, along_a)) <= vec2_angle(rotation_unapply(back, along_b));
        if (left_a > 0 && (left_b == 0 || a_first)) {
            on_a = convex_next(a, on_a);
            left_a--;
        } else {
            on_b = convex_next(b, on_b);
            left_b--;
        }
    } while (left_a + left_b > 0);
    outline_append_hull(points, count, corners);
}
