/* What is in the scene but not in its run: emitters' templates, and objects that are switched off. */
#pragma once

#include "render/objects/draw-context.h"

void draw_left_out(const DrawContext *context);
