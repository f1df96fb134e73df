/* One way that a run went: its starting scene, its log, and what is known of each step. */
#pragma once

#include "simulation/run/simulation-private.h"
#include "simulation/timeline/keyframes.h"
#include "simulation/timeline/timeline.h"
#include "simulation/timeline/track.h"

/* One input in the log. Counted and never changed, so that takes share their common past. */
typedef struct {
    int step;
    Input input;      /* owns its name and edit */
    guint amendments; /* how many the take had when this was logged */
} Entry;

typedef struct {
    Scene *start; /* with every amendment */
    GPtrArray *log;
    size_t log_bytes;

    /* Edits of appearance that hold in every frame. Whatever was kept before one was made, be it a
     * keyframe or a logged edit, is followed by it when used. */
    GPtrArray *amendments;

    GArray *summaries; /* StepSummary */
    GArray *epochs;
    Keyframes keyframes;

    /* Of a run that came from a file. */
    Track *track;
    int track_end;   /* the last step for which the track holds */
    int diverged_at; /* or -1 */
} Take;

/* Takes are counted, on one thread. */
Take *take_new(const Scene *start);
Take *take_copy(const Take *take);
Take *take_ref(Take *take);
void take_unref(Take *take);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Take, take_unref)

int take_end(const Take *take);
StepSummary *take_summary(const Take *take, int step);
const Entry *take_entry(const Take *take, guint index);

/* Keyframes get what the rest leaves of `budget`. */
void take_set_budget(Take *take, size_t budget);
size_t take_bytes(const Take *take);

/* Appends a copy of an input. Steps never fall along the log. */
void take_log(Take *take, int step, const Input *input);

/* Forgets what came after `step`, and all but the first `entries` of the log. */
void take_truncate(Take *take, int step, guint entries);

void take_amend(Take *take, const Edit *edit);

/* The amendments after the first `known` as one edit, or NULL if there are none. */
Edit *take_dup_amendments(const Take *take, guint known);

/* Notes the rate from `step` on, where the log has come to. */
void take_set_rate(Take *take, int step, double rate);
double take_time_at(const Take *take, int step);
int take_step_at(const Take *take, double time);

/* Whether the stored poses stand in for the engine at this step. */
bool take_is_on_track(const Take *take, int step);
