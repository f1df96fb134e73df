/* A body's shapes made ready for drawing. */
#pragma once

#include "render/objects/figures.h"

void prepare_body(Figure *figure, GArray *scratch);
