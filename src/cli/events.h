/* Contacts, sensor crossings and breaks as JSON Lines. */
#pragma once

#include "cli/watch.h"

/* A line for each event of the last step, with the watched values if there are any. */
void events_print(const Simulation *simulation, const Watch *watch);
