/* The tapering line of a trail or a tracer. */
#pragma once

#include "render/objects/draw-context.h"

/* A line that grows from nothing to its full width. It is opaque, as translucent steps would show beads
 * where they overlap. */
typedef struct {
    const DrawContext *context;
    Pen pen;
    bool started;
    Vec2 last;
} Streak;

static inline void streak_to(Streak *streak, Vec2 point, double share)
{
    Vec2 pixel = context_pixel(streak->context, point);
    if (streak->started && share < 1 && vec2_length_squared(vec2_sub(pixel, streak->last)) < 4)
        return;
    if (streak->started)
        brush_line(&streak->context->brush, streak->last, pixel,
                   (Pen){streak->pen.color, streak->pen.width * MIN(1.5 * share, 1)});
    streak->last = pixel;
    streak->started = isfinite(pixel.x + pixel.y);
}
