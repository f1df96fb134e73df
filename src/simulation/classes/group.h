/* A group's totals, for objects that are no group. */
#pragma once

#include "simulation/run/simulation.h"

/* An array of double: what would be measured on a group of these, in the order of value_list_measured().
 * NULL if the run has no body or particle among them. The list ends with NULL. */
GArray *measure_as_group(const Simulation *simulation, const char *const *ids);
