/* How the numbers of gravity, areas and joints will change in the step to come. */
#pragma once

#include "simulation/acts/cast.h"

typedef struct {
    bool gravity_is_tuned;
    LIST(bool) areas;        /* as in Varying, or empty */
    LIST(JointTrend) joints; /* likewise */
} Trends;

/* Notes how the formulas of the object in a slot change. `evaluation` is for the step, and has no instant. */
void trends_note(Trends *trends, Evaluation *evaluation, SceneSlot slot);
void trends_clear(Trends *trends);
