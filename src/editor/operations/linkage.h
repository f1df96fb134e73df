/* Keeping joints closed when the things that they hold are placed by hand. */
#pragma once

#include "simulation/run/simulation.h"

/* `draft` is `before` with some bodies or particles put elsewhere. Where that strains a joint, a linkage that
 * is tied to nothing comes along whole, and any other goes as far as its joints allow. Springs give way, and
 * so do the joints that have broken in `frame`. `grab_point` is NULL, or the dragged point in `before`. */
void linkage_follow(Scene *draft, const Scene *before, const Simulation *frame, const Vec2 *grab_point);
