/* Checks and helpers for closed outlines of any winding. */
#include "geometry/outline.h"

#include "geometry/aabb.h"

#include <stdlib.h>

/* Shares of an outline's size: points this close are one point, and an outline this thin is a line. */
#define SAME_POINT 1e-12
#define FLAT 1e-11

typedef struct {
    Aabb box;
    int index;
} EdgeBox;

static double extent_of(const Vec2 *points, int count)
{
    Aabb box = AABB_EMPTY;
    for (int i = 0; i < count; i++)
        box = aabb_include(box, points[i]);
    return MAX(aabb_size(box).x, aabb_size(box).y);
}

void outline_append_distinct(const Vec2 *points, int count, bool closed, GArray *distinct)
{
    if (count == 0)
        return;
    double tolerance = SAME_POINT * extent_of(points, count);
    while (closed && count > 1 && vec2_distance(points[count - 1], points[0]) <= tolerance)
        count--;
    Vec2 last = points[0];
    g_array_append_val(distinct, last);
    for (int i = 1; i < count; i++) {
        if (vec2_distance(points[i], last) > tolerance) {
            last = points[i];
            g_array_append_val(distinct, last);
        }
    }
}

/* Positive when `point` is to the left of the line from `from` to `to`. */
static double side_of(Vec2 from, Vec2 to, Vec2 point)
{
    return vec2_cross(vec2_sub(to, from), vec2_sub(point, from));
}

static bool is_flat(const Vec2 *points, int count)
{
    Vec2 far = points[0];
    for (int i = 1; i < count; i++)
        if (vec2_distance(points[0], points[i]) > vec2_distance(points[0], far))
            far = points[i];
    double limit = FLAT * vec2_length_squared(vec2_sub(far, points[0]));
    for (int i = 1; i < count; i++)
        if (fabs(side_of(points[0], far, points[i])) > limit)
            return false;
    return true;
}

static bool lies_on(Vec2 point, Vec2 from, Vec2 to, double tolerance, Vec2 *where)
{
    *where = point;
    return vec2_distance(point, vec2_nearest_on_segment(point, from, to)) <= tolerance;
}

/* Whether the ends of c–d lie clearly on opposite sides of the line through a and b. */
static bool straddles(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double tolerance)
{
    double margin = tolerance * vec2_distance(a, b) / 4;
    double first = side_of(a, b, c), second = side_of(a, b, d);
    return MIN(first, second) < -margin && MAX(first, second) > margin;
}

/* Neighbours share a corner by right; they are at fault only when one folds back along the other. */
static bool edges_meet(const Vec2 *points, int count, int first, int second, double tolerance, Vec2 *where)
{
    int first_end = (first + 1) % count, second_end = (second + 1) % count;
    Vec2 a = points[first], b = points[first_end], c = points[second], d = points[second_end];
    if (straddles(a, b, c, d, tolerance) && straddles(c, d, a, b, tolerance)) {
        *where = vec2_lerp(c, d, side_of(a, b, c) / (side_of(a, b, c) - side_of(a, b, d)));
        return true;
    }
    return (second_end != first &&
            (lies_on(a, c, d, tolerance, where) || lies_on(d, a, b, tolerance, where))) ||
           (first_end != second &&
            (lies_on(b, c, d, tolerance, where) || lies_on(c, a, b, tolerance, where)));
}

static int compare_left_ends(const void *a, const void *b)
{
    const EdgeBox *first = a, *second = b;
    if (first->box.low.x != second->box.low.x)
        return first->box.low.x < second->box.low.x ? -1 : 1;
    return first->index - second->index;
}

/* Sweeps the edges' boxes from left to right, so that only edges near one another are compared. */
static bool find_crossing(const Vec2 *points, int count, Vec2 *where)
{
    double tolerance = SAME_POINT * extent_of(points, count) / 2;
    g_autofree EdgeBox *edges = g_new(EdgeBox, count);
    for (int i = 0; i < count; i++) {
        Aabb box = aabb_include((Aabb){points[i], points[i]}, points[(i + 1) % count]);
        edges[i] = (EdgeBox){aabb_inflate(box, tolerance), i};
    }
    qsort(edges, count, sizeof *edges, compare_left_ends);
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count && edges[j].box.low.x <= edges[i].box.high.x; j++)
            if (aabb_overlaps(edges[i].box, edges[j].box) &&
                edges_meet(points, count, edges[i].index, edges[j].index, tolerance, where))
                return true;
    return false;
}

OutlineFault outline_check(const Vec2 *points, int count, Vec2 *where)
{
    g_autoptr(GArray) distinct = g_array_new(FALSE, FALSE, sizeof(Vec2));
    outline_append_distinct(points, count, true, distinct);
    if (distinct->len < 3)
        return OUTLINE_TOO_FEW_POINTS;
    const Vec2 *corners = &g_array_index(distinct, Vec2, 0);
    if (is_flat(corners, (int)distinct->len))
        return OUTLINE_COLLINEAR;
    Vec2 crossing;
    if (!find_crossing(corners, (int)distinct->len, &crossing))
        return OUTLINE_SOUND;
    if (where)
        *where = crossing;
    return OUTLINE_CROSSES_ITSELF;
}

double outline_signed_area(const Vec2 *points, int count)
{
    double twice = 0;
    for (int i = 2; i < count; i++)
        twice += side_of(points[0], points[i - 1], points[i]);
    return twice / 2;
}

static int compare_points(const void *a, const void *b)
{
    const Vec2 *first = a, *second = b;
    if (first->x != second->x)
        return first->x < second->x ? -1 : 1;
    return (first->y > second->y) - (first->y < second->y);
}

/* Appends a point, after dropping those past `kept` at which the chain would no longer turn left. */
static void extend_chain(GArray *chain, guint kept, Vec2 point)
{
    while (chain->len > kept && side_of(g_array_index(chain, Vec2, chain->len - 2),
                                        g_array_index(chain, Vec2, chain->len - 1), point) <= 0)
        g_array_set_size(chain, chain->len - 1);
    g_array_append_val(chain, point);
}

/* Andrew's monotone chain: the lower side from left to right, then the upper side back. */
void outline_append_hull(const Vec2 *points, int count, GArray *hull)
{
    if (count == 0)
        return;
    g_autofree Vec2 *sorted = g_memdup2(points, count * sizeof *points);
    qsort(sorted, count, sizeof *sorted, compare_points);
    if (vec2_equal(sorted[0], sorted[count - 1])) {
        g_array_append_val(hull, sorted[0]);
        return;
    }
    guint kept = hull->len + 1;
    for (int i = 0; i < count; i++)
        extend_chain(hull, kept, sorted[i]);
    kept = hull->len;
    for (int i = count - 2; i >= 0; i--)
        extend_chain(hull, kept, sorted[i]);
    g_array_set_size(hull, hull->len - 1);
}
