/* The grid and the scale bar. */
#pragma once

#include "render/paint/painter.h"

void draw_grid(const Painter *painter);
void draw_scale_bar(const Painter *painter);
