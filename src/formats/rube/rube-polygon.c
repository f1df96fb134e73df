/* Fits convex pieces to what Box2D accepts. */
#include "formats/rube/rube-polygon.h"

#include "geometry/outline.h"

#include <float.h>

Vec2 rube_round(Vec2 point)
{
    return vec2((float)point.x, (float)point.y);
}

static double distance_to_corners(const RubePolygon *polygon, Vec2 point)
{
    double nearest = INFINITY;
    for (int i = 0; i < polygon->count; i++)
        nearest = MIN(nearest, vec2_distance(polygon->points[i], point));
    return nearest;
}

static bool add_if_apart(RubePolygon *polygon, Vec2 point)
{
    bool apart = distance_to_corners(polygon, rube_round(point)) >= RUBE_CORNER_SPACING;
    if (apart)
        polygon->points[polygon->count++] = rube_round(point);
    return apart;
}

static double area_of(const RubePolygon *polygon)
{
    return outline_signed_area(polygon->points, polygon->count);
}

/* Box2D asserts that the area is above FLT_EPSILON. Version 2.3 sums it in floats about the body's origin,
 * where each product loses up to half of that share of its size. */
static bool has_area(const RubePolygon *polygon)
{
    double products = 0;
    for (int i = 0; i < polygon->count; i++) {
        Vec2 a = polygon->points[i], b = polygon->points[(i + 1) % polygon->count];
        products += fabs(a.x * b.y) + fabs(a.y * b.x);
    }
    return polygon->count >= 3 && area_of(polygon) > FLT_EPSILON * (2 + products / 2);
}

PolygonFit rube_polygon_fit(const RubePolygon *polygon)
{
    RubePolygon merged = {0};
    for (int i = 0; i < polygon->count; i++)
        add_if_apart(&merged, polygon->points[i]);
    if (!has_area(&merged))
        return POLYGON_REFUSED;
    return merged.count == polygon->count ? POLYGON_EXACT : POLYGON_COARSE;
}

/* Goes round from one corner. A corner that is too near those before it slides along its next edge. */
static RubePolygon walk_round(const RubePolygon *polygon, int first, bool backward)
{
    const double stride = RUBE_CORNER_SPACING / 16;
    int count = polygon->count, turn = backward ? count - 1 : 1;
    RubePolygon walked = {0};
    for (int i = 0; i < count; i++) {
        Vec2 from = polygon->points[(first + i * turn) % count];
        Vec2 to = polygon->points[(first + (i + 1) * turn) % count];
        double room = MIN(vec2_distance(from, to), 2 * RUBE_CORNER_SPACING);
        Vec2 along = vec2_unit_or(vec2_sub(to, from), vec2(0, 0));
        for (int k = 0; k * stride < room; k++)
            if (add_if_apart(&walked, vec2_add_scaled(from, along, k * stride)))
                break;
    }
    RubePolygon anticlockwise = walked;
    for (int i = 0; backward && i < walked.count; i++)
        anticlockwise.points[i] = walked.points[walked.count - 1 - i];
    return anticlockwise;
}

int rube_polygon_cover(const RubePolygon *polygon, RubePolygon covers[RUBE_POLYGON_POINTS])
{
    int count = 0;
    for (int corner = 0; corner < polygon->count; corner++) {
        bool reached = false;
        for (int i = 0; i < count; i++)
            reached |= distance_to_corners(&covers[i], rube_round(polygon->points[corner])) == 0;
        RubePolygon forward = walk_round(polygon, corner, false),
                    backward = walk_round(polygon, corner, true);
        const RubePolygon *larger = area_of(&forward) >= area_of(&backward) ? &forward : &backward;
        if (!reached && has_area(larger))
            covers[count++] = *larger;
    }
    return count;
}
