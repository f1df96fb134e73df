/* Draws one frame of a simulation: the same picture for the window, the command line and the library. */
#pragma once

#include "render/frame/layers.h"
#include "render/overlays/overlays.h"
#include "simulation/timeline/timeline.h"

/* What to draw. All but `simulation` may be left zero. */
typedef struct {
    const Simulation *simulation;
    Timeline *timeline;           /* the past, for tracers, trails and the onion skin */
    const Simulation *ghost;      /* the replaced future at the same step */
    const char *const *selection; /* ids; trails and the onion skin keep to these when there are any */
    cairo_pattern_t *exposures; /* a strobe picture's earlier moments: a group of renderer_draw_exposure() */
} Frame;

typedef struct {
    Layers layers;
    const Overlays *overlays; /* may be NULL */
} RenderOptions;

/* Holds caches only: it notices by itself when the scene, camera or theme changes. Keep one for each view,
 * and use it from one thread at a time. */
typedef struct Renderer Renderer;

Renderer *renderer_new(void);
void renderer_free(Renderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Renderer, renderer_free)

/* Any cairo target will do. Crowds are many times faster on an image surface, of any device scale. */
void renderer_draw(Renderer *renderer, const Painter *painter, const Frame *frame,
                   const RenderOptions *options);

/* What moves, faintly: one earlier moment of a strobe picture. `strength` is from 0 to 1. */
void renderer_draw_exposure(Renderer *renderer, const Painter *painter, const Simulation *simulation,
                            double strength);

/* Asks the frame's timeline for the past that drawing it will need: see timeline_catch_up(). */
void renderer_ask_for_history(const Frame *frame, Layers layers);

/* The whole scene, fitted, with nothing but a background around it. */
void render_thumbnail(cairo_t *cr, const Simulation *simulation, int width, int height, const Theme *theme);
