/* Axis-aligned bounding boxes. */
#pragma once

#include "geometry/vec2.h"

#include <glib.h>

typedef struct {
    Vec2 low, high;
} Aabb;

/* Holds nothing, and leaves any box unchanged in a union. */
#define AABB_EMPTY ((Aabb){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define AABB_EVERYWHERE ((Aabb){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})

static inline bool aabb_is_empty(Aabb box)
{
    return box.low.x > box.high.x || box.low.y > box.high.y;
}

static inline Aabb aabb_union(Aabb a, Aabb b)
{
    return (Aabb){{MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y)},
                  {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y)}};
}

static inline Aabb aabb_include(Aabb box, Vec2 point)
{
    return aabb_union(box, (Aabb){point, point});
}

static inline Aabb aabb_inflate(Aabb box, double margin)
{
    return (Aabb){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

static inline bool aabb_overlaps(Aabb a, Aabb b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool aabb_contains(Aabb outer, Aabb inner)
{
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && inner.high.x <= outer.high.x &&
           inner.high.y <= outer.high.y;
}

static inline Vec2 aabb_center(Aabb box)
{
    return vec2_lerp(box.low, box.high, 0.5);
}

static inline Vec2 aabb_size(Aabb box)
{
    return vec2_sub(box.high, box.low);
}
