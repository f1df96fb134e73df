/* Round numbers for what the editor works out. */
#pragma once

#include "geometry/vec2.h"

/* To a power of ten no coarser than `resolution`, so that panels and files show 1.25, not 1.2487731. */
double round_to_resolution(double value, double resolution);
Vec2 vec2_round_to_resolution(Vec2 v, double resolution);

/* For a positive default that is worked out: 37.2 becomes 37. */
double round_to_two_digits(double value);
