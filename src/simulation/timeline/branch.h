/* One way that a run went: its starting scene, its log, and what is known of each step. */
#pragma once

#include "simulation/run/accuracy.h"
#include "simulation/run/simulation-private.h"
#include "simulation/timeline/keyframes.h"
#include "simulation/timeline/samples.h"
#include "simulation/timeline/track.h"

/* One input in the log. Counted and never changed, so that branches share their common past. */
typedef struct {
    int step;
    Input input;      /* owns its name and edit */
    guint amendments; /* how many the branch had when this was logged */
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
    GPtrArray *worst_steps; /* a counted Inexactness for each step that was far worse than all before it */
    Keyframes keyframes;

    /* Of a run that came from a file. */
    Track *track;
    int track_end;   /* the last step for which the track holds */
    int diverged_at; /* or -1 */
} Branch;

/* Branches are counted, on one thread. */
Branch *branch_new(const Scene *start);
Branch *branch_copy(const Branch *branch);
Branch *branch_ref(Branch *branch);
void branch_unref(Branch *branch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Branch, branch_unref)

int branch_end(const Branch *branch);
StepSummary *branch_summary(const Branch *branch, int step);
const Entry *branch_entry(const Branch *branch, guint index);

/* Keyframes get what the rest leaves of `budget`. */
void branch_set_budget(Branch *branch, size_t budget);
size_t branch_bytes(const Branch *branch);

/* Appends a copy of an input. Steps never fall along the log. */
void branch_log(Branch *branch, int step, const Input *input);

/* Forgets what came after `step`, and all but the first `entries` of the log. */
void branch_truncate(Branch *branch, int step, guint entries);

/* For a simulation that has just taken one of the branch's steps. */
void branch_note_accuracy(Branch *branch, const Simulation *simulation);

/* The worst step up to `step`, or NULL if none is known to be inexact. */
const Inexactness *branch_worst_step(const Branch *branch, int step);

void branch_amend(Branch *branch, const Edit *edit);

/* The amendments after the first `known` as one edit, or NULL if there are none. */
Edit *branch_dup_amendments(const Branch *branch, guint known);

/* Notes the rate from `step` on, where the log has come to. */
void branch_set_rate(Branch *branch, int step, double rate);
double branch_time_at(const Branch *branch, int step);
int branch_step_at(const Branch *branch, double time);

/* Whether the stored poses stand in for the engine at this step. */
bool branch_is_on_track(const Branch *branch, int step);
