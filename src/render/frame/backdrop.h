/* What lies behind everything that moves: the background, the grid, fixed areas, and the static bodies at
 * the bottom of the stacking order. It is kept as a picture for as long as it stays the same. */
#pragma once

#include "render/frame/layers.h"
#include "render/objects/draw-context.h"

/* Everything that the picture depends on. */
typedef struct {
    Camera camera;
    double zoom;
    Layers layers;
    unsigned generation;
    guint64 poses; /* a hash */
} BackdropKey;

typedef struct {
    BackdropKey key;
    cairo_surface_t *picture;
    bool current;
} Backdrop;

/* Returns how many figures from the first it has drawn at LEVEL_STACK. */
int backdrop_draw(Backdrop *backdrop, const DrawContext *context, Layers layers);
void backdrop_clear(Backdrop *backdrop);
