/* Telling slow motion from the solvers' own creep. */
#pragma once

#include "dynamics/state/state.h"

typedef enum {
    DRIFT_NONE,
    DRIFT_CREEP,     /* no more than its contacts and joints give by, which may yet hide a slower motion */
    DRIFT_UNDECIDED, /* creep that has not been watched for long enough */
    DRIFT_MOTION,
} Drift;

/* Judges each island whose entry in `marks` is `wanted`. All three arrays are by body, and an island's entry
 * is that of its label in `islands`. */
void drift_find(const World *world, const BodyIndex *islands, const int32_t *marks, int32_t wanted,
                Drift *drifts);
