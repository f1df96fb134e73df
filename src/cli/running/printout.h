/* What `run` and `replay` print as they play: a CSV table, or events as JSON Lines. */
#pragma once

#include "cli/io/options.h"
#include "cli/running/watch.h"

typedef struct {
    char **watch;
    char *every;
    gboolean events;
} PrintoutOptions;

/* The rows of a GOptionEntry table that fill in PrintoutOptions. */
// clang-format off
#define PRINTOUT_OPTIONS(options) \
    {OPTION_LIST("watch", &(options).watch, N_("ID.VALUE,..."), N_("Print these values as CSV"))}, \
    {OPTION_TEXT("every", &(options).every, "K", N_("Print every K-th step, besides the first and last"))}, \
    {OPTION_FLAG("events", &(options).events, N_("Print contacts, sensor crossings and breaks as JSON Lines"))}
// clang-format on

typedef struct {
    const Watch *watch;
    int every;
    bool table, events;
} Printout;

/* Call it on every frame from step 0. */
void printout_frame(const Printout *printout, const Simulation *simulation, bool last);
