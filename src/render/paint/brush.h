/* Draws the shapes that come in crowds, each by the quickest way that the target allows. Brush strokes and
 * cairo's may be mixed in any order, as cairo draws into an image at once. */
#pragma once

#include "render/paint/overdraw.h"
#include "render/paint/raster.h"

typedef struct {
    const Painter *painter;
    bool direct;
    Raster raster;
    Overdraw *overdraw; /* may be set while it paints shapes that look alike */
} Brush;

Brush brush_begin(const Painter *painter);
void brush_end(const Brush *brush);

/* In the world. The normals are not read. */
void brush_convex(const Brush *brush, const Convex *convex, Pose pose, Color fill, Pen edge);

/* In pixels. */
void brush_disc(const Brush *brush, Vec2 center, double radius, Color fill, Pen edge);
void brush_line(const Brush *brush, Vec2 from, Vec2 to, Pen pen);

#define NO_EDGE ((Pen){.width = 0})
