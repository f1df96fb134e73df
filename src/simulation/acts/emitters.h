/* Making copies, and taking objects out of a run. */
#pragma once

#include "simulation/acts/cast.h"

enum {
    MOST_LIVING_COPIES = 100000, /* objects, in all the emitters of a run */
};

/* Removes the copies whose time is up, and makes those that fell due in the last `time` seconds. */
void emitters_run(Simulation *simulation, double time);

/* One copy, now, if the emitter is switched on and has any left to make. */
void emitter_emit(Simulation *simulation, SceneSlot emitter);

/* An array of SceneSlot. Copies go for good, and the scene's own objects are switched off and hidden. */
void remove_objects(Simulation *simulation, const GArray *slots);
