/* The same run, with one object under another id from its start. */
#pragma once

#include "simulation/timeline/branch.h"

/* It has no keyframes. `scene` is the one that the branch ends with, but has the new id already. Only a
 * replay can tell whether the run is still the same, as random numbers and copies depend on ids. */
Branch *branch_new_renamed(const Branch *branch, const char *id, const char *new_id, const Scene *scene);
