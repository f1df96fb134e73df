/* Putting islands to sleep, and waking them. */
#pragma once

#include "dynamics/state/state.h"

void sleep_list_awake(World *world);

/* Wakes the island that the body sleeps in, if any. */
void sleep_wake(World *world, BodyIndex body);
void sleep_wake_all(World *world);

/* Wakes what awake bodies are about to meet, and returns whether there was any. */
bool sleep_wake_touched(World *world);

void sleep_settle(World *world, double time);
