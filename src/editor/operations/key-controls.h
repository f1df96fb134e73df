/* Controls for a selection, on keys that are free, and about as strong as it needs. */
#pragma once

#include "simulation/run/simulation.h"

/* One that lifts the dynamic bodies and particles among `ids`. */
void controls_add_thruster(Scene *draft, const Simulation *frame, const char *const *ids);

/* Four, on the arrow keys, for the bodies among `ids`, which become kinematic. */
void controls_add_movers(Scene *draft, const char *const *ids, double speed);

/* Two, to the right and to the left, for the motors among `ids` and those on the same machine. False if there
 * are none. */
bool controls_add_drives(Scene *draft, const Simulation *frame, const char *const *ids);
