/* Where controls are shown, for those who pick them. The painter's cairo context may be NULL. */
#pragma once

#include "render/paint/painter.h"
#include "simulation/run/simulation.h"

/* The pixel in the middle of the chevron that a thruster has on one of its targets. */
Vec2 thruster_mark_pixel(const Painter *painter, const Simulation *simulation, const Control *thruster,
                         BodyIndex target);
