/* Things in a valid scene that its author probably did not mean. */
#pragma once

#include "simulation/run/simulation.h"

/* For a run at its start. An array of messages that frees them. Each starts with the id of the object at
 * fault. */
GPtrArray *mistakes_find(const Simulation *simulation);
