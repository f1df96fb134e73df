/* Where a convex shape that moves in a straight line, without turning, first meets one that stands still. */
#pragma once

#include "geometry/convex.h"

/* The normal is the obstacle's, in the world's frame. Shapes that already touch or overlap meet at once if
 * the motion takes them deeper, and otherwise never. */
bool convex_cast(const Convex *mover, Pose start, Vec2 motion, const Convex *obstacle, Pose pose,
                 RayHit *hit);
