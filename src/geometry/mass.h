/* Area, centroid and second moment of convex pieces and of their overlaps. */
#pragma once

#include "geometry/convex.h"

/* Multiply `area` by a density for mass, and `moment` for inertia. */
typedef struct {
    double area;
    Vec2 centroid;
    double moment; /* polar, about the centroid */
} Patch;

/* Exact for circles, capsules and polygons. */
Patch patch_of_convex(const Convex *convex);

/* Joins two patches that do not overlap. */
Patch patch_join(Patch a, Patch b);

typedef struct {
    Patch patch;
    double low, high; /* its extent along the direction asked for */
} Overlap;

/* The part of `piece` that lies inside `region`, a circle or a polygon, in the world's frame, with arcs
 * treated exactly. `across` is a unit vector. The area is 0 when they are apart. Allocates nothing. */
Overlap overlap_of_convex(const Convex *piece, Pose piece_pose, const Convex *region, Pose region_pose,
                          Vec2 across);
