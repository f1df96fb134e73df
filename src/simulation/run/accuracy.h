/* Telling people when a run is less exact than it should be: of what, why, and what would help. */
#pragma once

#include "simulation/run/simulation.h"

/* Translated, and in lower case. */
const char *island_method_label(IslandMethod method);

/* The inexact steps of a run so far. Starts zeroed. */
typedef struct {
    int steps;
    int first_step;

    /* Of the first step with the largest error. */
    int worst_step;
    double error;
    Shortfall shortfall;
    GStrv ids; /* of the bodies that fell short for that reason, the worst first */
} Inexactness;

void inexactness_clear(Inexactness *inexactness);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inexactness, inexactness_clear)

/* Counts the last step, if it was inexact. */
void inexactness_note(Inexactness *inexactness, const Simulation *simulation);

/* The rest are translated, and need at least one step. */

/* “a”, “b” and 5 more */
char *inexactness_dup_names(const Inexactness *inexactness);

/* A sentence each. */
const char *inexactness_cause(const Inexactness *inexactness);
const char *inexactness_remedy(const Inexactness *inexactness);

/* All of it, in one line. */
char *inexactness_dup_warning(const Inexactness *inexactness);

bool inexactness_shrinks_with_rate(const Inexactness *inexactness);
