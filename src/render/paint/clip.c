/* Cutting lines and outlines down to a box, one side at a time (Sutherland and Hodgman). */
#include "render/paint/clip.h"

/* The points with normal · point ≤ limit. */
typedef struct {
    Vec2 normal;
    double limit;
} Side;

static Side side_of(Aabb box, int index)
{
    const Side sides[] = {
        {{-1, 0}, -box.low.x}, {{1, 0}, box.high.x}, {{0, -1}, -box.low.y}, {{0, 1}, box.high.y}};
    return sides[index];
}

static double excess(Side side, Vec2 point)
{
    return vec2_dot(side.normal, point) - side.limit;
}

static Vec2 crossing(Side side, Vec2 inside, Vec2 outside)
{
    double depth = excess(side, inside);
    Vec2 point = vec2_lerp(inside, outside, depth / (depth - excess(side, outside)));
    /* Rounding can leave the crossing of a very long edge far from the side. */
    return vec2_add_scaled(point, side.normal, -excess(side, point));
}

bool clip_segment(Aabb box, Vec2 *from, Vec2 *to)
{
    if (!isfinite(from->x + from->y + to->x + to->y))
        return false;
    if (aabb_contains(box, aabb_include((Aabb){*from, *from}, *to)))
        return true;
    for (int i = 0; i < 4; i++) {
        Side side = side_of(box, i);
        bool from_out = excess(side, *from) > 0, to_out = excess(side, *to) > 0;
        if (from_out && to_out)
            return false;
        if (from_out)
            *from = crossing(side, *to, *from);
        else if (to_out)
            *to = crossing(side, *from, *to);
    }
    return true;
}

static void clip_to_side(Side side, GArray *corners)
{
    guint count = corners->len;
    for (guint i = 0; i < count; i++) {
        Vec2 here = g_array_index(corners, Vec2, i), next = g_array_index(corners, Vec2, (i + 1) % count);
        bool here_in = excess(side, here) <= 0, next_in = excess(side, next) <= 0;
        if (here_in)
            g_array_append_val(corners, here);
        if (here_in != next_in) {
            Vec2 cut = here_in ? crossing(side, here, next) : crossing(side, next, here);
            g_array_append_val(corners, cut);
        }
    }
    g_array_remove_range(corners, 0, count);
}

void clip_polygon(Aabb box, GArray *corners)
{
    Aabb bounds = AABB_EMPTY;
    double sum = 0;
    for (guint i = 0; i < corners->len; i++) {
        Vec2 corner = g_array_index(corners, Vec2, i);
        bounds = aabb_include(bounds, corner);
        sum += corner.x + corner.y;
    }
    if (!isfinite(sum) || !aabb_overlaps(box, bounds))
        g_array_set_size(corners, 0);
    else if (!aabb_contains(box, bounds))
        for (int i = 0; i < 4; i++)
            clip_to_side(side_of(box, i), corners);
}
