/* Other moments than the shown one: the ghost of a replaced future, a strobe picture's, trails and the onion
 * skin. */
#pragma once

#include "render/frame/layers.h"
#include "render/objects/draw-context.h"

void draw_ghost(const DrawContext *ghost);
void draw_exposure(const DrawContext *exposure, double strength);

/* Of the selected bodies, or of all if there are none. */
void draw_afterimages(const DrawContext *context, const char *const *selection, Layers layers);
void ask_for_afterimages(Timeline *timeline);
