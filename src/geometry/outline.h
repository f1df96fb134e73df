/* Checks and helpers for closed outlines of any winding. */
#pragma once

#include "geometry/vec2.h"

#include <glib.h>

typedef enum {
    OUTLINE_SOUND,
    OUTLINE_TOO_FEW_POINTS,
    OUTLINE_COLLINEAR,
    OUTLINE_CROSSES_ITSELF,
} OutlineFault;

/* Repeated points are no fault. `where`, if given, receives a crossing's place. */
OutlineFault outline_check(const Vec2 *points, int count, Vec2 *where);

/* Appends the points to an array of Vec2, less those that repeat the one before, give or take rounding. */
void outline_append_distinct(const Vec2 *points, int count, bool closed, GArray *distinct);

/* Positive when the points run anticlockwise. */
double outline_signed_area(const Vec2 *points, int count);

/* Appends the convex hull, anticlockwise, to an array of Vec2. */
void outline_append_hull(const Vec2 *points, int count, GArray *hull);
