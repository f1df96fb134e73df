/* The outlines, bounds and convex parts of authored shapes. */
#include "geometry/shape.h"

#include "geometry/decompose.h"
#include "geometry/outline.h"

static void append_point(GArray *corners, double x, double y)
{
    Vec2 point = {x, y};
    g_array_append_val(corners, point);
}

static void append_regular(const Shape *shape, GArray *corners)
{
    for (int i = 0; i < shape->sides; i++) {
        /* The lower half mirrors the upper, so that the shape is symmetric to the last bit. */
        int mirrored = MIN(i, shape->sides - i);
        Rotation turn = rotation_from_angle(2 * G_PI * mirrored / shape->sides);
        double cosine = 4 * mirrored == shape->sides ? 0 : turn.c;
        double sine = 2 * mirrored == shape->sides ? 0 : turn.s;
        append_point(corners, shape->size.x / 2 * cosine, shape->size.y / 2 * (i == mirrored ? sine : -sine));
    }
}

static void append_authored(const Shape *shape, GArray *corners)
{
    if (!shape->points || shape->points->len == 0)
        return;
    guint start = corners->len;
    bool polygon = shape->kind == SHAPE_POLYGON;
    outline_append_distinct(&g_array_index(shape->points, Vec2, 0), (int)shape->points->len,
                            polygon || shape->closed, corners);

    Vec2 *points = &g_array_index(corners, Vec2, start);
    int count = (int)(corners->len - start);
    if (!polygon || outline_signed_area(points, count) >= 0)
        return;
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        Vec2 swapped = points[i];
        points[i] = points[j];
        points[j] = swapped;
    }
}

/* In the shape's own frame. */
static void append_core(const Shape *shape, GArray *corners)
{
    Vec2 half = vec2_scale(shape->size, 0.5);
    switch (shape->kind) {
    case SHAPE_CIRCLE:
        append_point(corners, 0, 0);
        break;
    case SHAPE_BOX:
        append_point(corners, -half.x, -half.y);
        append_point(corners, half.x, -half.y);
        append_point(corners, half.x, half.y);
        append_point(corners, -half.x, half.y);
        break;
    case SHAPE_CAPSULE:
        if (shape->length > 0)
            append_point(corners, -shape->length / 2, 0);
        append_point(corners, shape->length / 2, 0);
        break;
    case SHAPE_REGULAR:
        append_regular(shape, corners);
        break;
    case SHAPE_POLYGON:
    case SHAPE_SURFACE:
        append_authored(shape, corners);
        break;
    }
}

static void move_to_owner(const Shape *shape, GArray *corners, guint start)
{
    Pose pose = pose_make(shape->offset, shape->angle);
    for (guint i = start; i < corners->len; i++)
        g_array_index(corners, Vec2, i) = pose_apply(pose, g_array_index(corners, Vec2, i));
}

void shape_append_outline(const Shape *shape, GArray *corners)
{
    guint start = corners->len;
    append_core(shape, corners);
    move_to_owner(shape, corners, start);
}

double shape_rounding(const Shape *shape)
{
    return shape->kind == SHAPE_CIRCLE || shape->kind == SHAPE_CAPSULE ? shape->radius : 0;
}

Aabb shape_bounds(const Shape *shape, Pose owner)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Vec2));
    shape_append_outline(shape, corners);
    Aabb box = AABB_EMPTY;
    for (guint i = 0; i < corners->len; i++)
        box = aabb_include(box, pose_apply(owner, g_array_index(corners, Vec2, i)));
    return aabb_inflate(box, shape_rounding(shape));
}

/* Whether the edge crosses the ray that runs from `point` to the right. */
static bool crosses_ray(Vec2 from, Vec2 to, Vec2 point)
{
    if ((from.y > point.y) == (to.y > point.y))
        return false;
    return (vec2_cross(vec2_sub(to, from), vec2_sub(point, from)) > 0) == (to.y > from.y);
}

double shape_distance(const Shape *shape, Vec2 point)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Vec2));
    shape_append_outline(shape, corners);
    bool surface = shape->kind == SHAPE_SURFACE;
    bool inside = false;
    double distance = INFINITY;
    for (guint i = 0; i < corners->len; i++) {
        guint next = i + 1 < corners->len ? i + 1 : (surface && !shape->closed ? i : 0);
        Vec2 from = g_array_index(corners, Vec2, i), to = g_array_index(corners, Vec2, next);
        distance = fmin(distance, vec2_distance(point, vec2_nearest_on_segment(point, from, to)));
        inside ^= crosses_ray(from, to, point);
    }
    return (inside && !surface && corners->len > 2 ? -distance : distance) - shape_rounding(shape);
}

void shape_append_parts(const Shape *shape, GArray *corners, GArray *counts)
{
    g_return_if_fail(shape->kind != SHAPE_SURFACE);

    guint start = corners->len;
    if (shape->kind == SHAPE_POLYGON) {
        g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(Vec2));
        append_core(shape, outline);
        if (outline->len > 0)
            decompose_outline(&g_array_index(outline, Vec2, 0), (int)outline->len, corners, counts);
    } else {
        append_core(shape, corners);
        int count = (int)(corners->len - start);
        g_array_append_val(counts, count);
    }
    move_to_owner(shape, corners, start);
}
