/* Putting islands to sleep, and waking them. */
#pragma once

#include "dynamics/state/state.h"

void sleep_list_awake(World *world);

/* Wakes the island that the body sleeps in, if any. */
void sleep_wake(World *world, BodyIndex body);
void sleep_wake_all(World *world);

/* For a run of changes: the first wakes one body, and the second the islands of all such in one pass. */
void sleep_wake_soon(World *world, BodyIndex body);
void sleep_wake_noted(World *world);

/* Wakes what awake bodies are about to meet, and returns whether there was any. */
bool sleep_wake_touched(World *world);

void sleep_settle(World *world, double time);
