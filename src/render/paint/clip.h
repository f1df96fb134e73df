/* Cutting lines and outlines down to a box. */
#pragma once

#include "geometry/aabb.h"

/* Moves the ends into the box. False when the segment misses it or is not finite. */
bool clip_segment(Aabb box, Vec2 *from, Vec2 *to);

/* Replaces an outline (Vec2) with its part inside the box; with nothing when it is not finite. */
void clip_polygon(Aabb box, GArray *corners);
