/* The performance overlay: what the last step and this drawing cost. */
#pragma once

#include "render/objects/draw-context.h"

void draw_performance(const DrawContext *context, double drawing_seconds);
