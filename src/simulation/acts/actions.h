/* Carrying out a rule's actions. */
#pragma once

#include "simulation/acts/cast.h"

/* `parties` has the ids of an event's two, or is NULL. An action on something that has gone does nothing. */
void rule_fire(Simulation *simulation, SceneSlot rule, const char *const *parties);
