/* Bounds the work of painting shapes that lie on one another, as thousands of copies on one spot do. Once the
 * picture's area has been painted many times over, further shapes are sampled on a grid, and one that lies
 * under several others at every sample is left out. An ordinary picture never gets that far. */
#pragma once

#include "geometry/convex.h"
#include "render/paint/camera.h"

/* Starts with a camera, and zeros. */
typedef struct {
    const Camera *camera;
    double area;    /* of the boxes of the shapes so far, in pixels */
    guint8 *depths; /* how many shapes hold each sample, row by row */
} Overdraw;

void overdraw_clear(Overdraw *overdraw);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Overdraw, overdraw_clear)

/* Pixels. A narrower shape costs little, and is always painted. */
#define OVERDRAW_SMALLEST_SHAPE 32.0

/* Counts a shape, and says whether it is worth painting. Give those in front first, or any order for shapes
 * that look alike. The outline may be concave, and its normals are not read. */
bool overdraw_admits(Overdraw *overdraw, const Convex *outline, Pose pose);
