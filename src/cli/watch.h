/* The CSV table of --watch, and stepping a simulation for a command. */
#pragma once

#include "simulation/value.h"

typedef struct {
    GStrv names;       /* as they were typed */
    GPtrArray *values; /* of Value */
} Watch;

/* `names` may be NULL, and each may be a list with commas. Fails on one that the scene does not know. */
Watch *watch_new(const Simulation *simulation, char **names, GError **error);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

/* "step,time," and the names. */
void watch_print_header(const Watch *watch);
void watch_print_row(const Watch *watch, const Simulation *simulation);

/* Steps up to `step`, showing progress. Fails if the world blows up. */
bool advance_to_step(Simulation *simulation, int step, GError **error);
