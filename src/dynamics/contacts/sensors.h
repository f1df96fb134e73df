/* Telling when bodies enter sensors and leave them. */
#pragma once

#include "dynamics/state/state.h"

/* A sensor's pair came to touch in this step, whether or not it still does. */
void sensors_note_entry(World *world, const Pair *pair, WorldEvent event);

/* Tells whatever has changed since it was last called. */
void sensors_publish(World *world);
