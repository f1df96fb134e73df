/* What lies behind everything that moves: the background, the grid, fixed areas, and the static bodies at
 * the bottom of the stacking order. It is kept as a picture for as long as it stays the same. */
#pragma once

#include "render/objects/stage.h"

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

/* Returns how many figures from the first need no body drawn for them any more. */
int backdrop_draw(Backdrop *backdrop, const Stage *stage, Layers layers);
void backdrop_clear(Backdrop *backdrop);
