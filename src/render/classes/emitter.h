/* Where an emitter's mark is, for those who pick it. */
#pragma once

#include "render/paint/painter.h"
#include "simulation/run/simulation.h"

#define EMITTER_MARK_RADIUS 9.0

Vec2 emitter_mark_pixel(const Painter *painter, const Simulation *simulation, const Object *emitter);
