/* Surfaces: a line, with its solid side shaded and hatched. */
#pragma once

#include "render/objects/draw-context.h"

/* The solid side is left out when `shade` is transparent. */
void draw_surface(const DrawContext *context, const Part *part, Pose pose, Pen pen, Color shade);
