/* Where a tracer's line runs, for those who pick it. */
#pragma once

#include "simulation/timeline/timeline.h"

/* An array of Vec2 in the world: one for each step of the line that the timeline knows yet, oldest first. */
GArray *tracer_dup_path(const Tracer *tracer, const Simulation *simulation, Timeline *timeline);
