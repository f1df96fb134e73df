/* The marks of a body's own motion. */
#pragma once

#include "render/objects/draw-context.h"

/* Chevrons along the outline of each shape that has a surface speed. */
void draw_belts(const DrawContext *context, const Figure *figure);

/* The path that it follows, if it has one. */
void draw_course(const DrawContext *context, const Figure *figure);
