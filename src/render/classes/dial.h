/* Where a dial is turned. The painter's cairo context may be NULL. */
#pragma once

#include "render/paint/painter.h"
#include "simulation/run/simulation.h"

/* The part of a dial that sets its value when pressed. The rest serves to pick and move it. */
Aabb dial_track_pixels(const Painter *painter, const Simulation *simulation, const Object *dial);

/* The value with the knob under `pixel`, within the dial's range. */
double dial_value_at(const Painter *painter, const Simulation *simulation, const Object *dial, Vec2 pixel);
