/* The legend of the keys that a scene's controls use. */
#pragma once

#include "render/objects/draw-context.h"

void draw_key_legend(const DrawContext *context);

/* The first control of the row of the keys' legend that covers a pixel, or NULL. */
const Object *key_legend_control_at(const Painter *painter, const Simulation *simulation, Vec2 pixel);
