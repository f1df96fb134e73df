/* Working formulas out. */
#pragma once

#include "dynamics/public/varying.h"
#include "simulation/acts/program.h"

enum {
    MOST_FORMULAS_IN_A_ROW = 100, /* each of which needs the next */
};

/* A formula such as if(time > 1, 5, 0) jumps at a frame, and each step must see its own side of that. */
static inline double time_within_step(double time, double rate)
{
    const double margin = 1e-9;
    return CLAMP(time, margin / rate, (1 - margin) / rate);
}

/* Set the first members, and leave the rest at 0. Formulas that others need are worked out once, so it must
 * be told to forget them whenever what they read has changed. */
typedef struct {
    const Simulation *simulation;
    double ahead;           /* seconds past the frame */
    const Instant *instant; /* inside a step; without one, bodies are taken to go on as they were going */
    const char *parties[PARTY_COUNT];
    uint64_t draw;    /* tells one firing's random numbers from the next's */
    bool is_watching; /* the formula's names are read just as they would be alone */

    /* For a step: the frame's values are kept here when there is no instant, and read from here when there
     * is. Each body whose motion is read is added to the list. */
    bool is_for_step;
    IndexList bodies_read;

    /* The world has taken a step that the variables have yet to, and `ahead` reaches back into it. */
    bool is_in_hindsight;
    bool has_read_world; /* more than time and variables */

    GHashTable *trial_values; /* for a variable's Object, the double to take in place of its own; borrowed */
    GHashTable *parting_values; /* for a party's Reading, the double that it had at the event; borrowed */

    const char *missing; /* the id of something that was needed and is not in the run, or NULL */
    char *fault;         /* the first */
    char *culprit;

    GHashTable *known, *frame_values;
    int depth;
} Evaluation;

void evaluation_forget(Evaluation *evaluation);
void evaluation_clear(Evaluation *evaluation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evaluation, evaluation_clear)

/* These return false if something is missing, or there is a fault. */
bool evaluate_formula(Evaluation *evaluation, const Formula *formula, double *number);
bool evaluate_assignment(Evaluation *evaluation, const Assignment *assignment, double *number);

/* Adds to `values` what the formula now reads of the parties, for `parting_values`. */
void evaluation_keep_parties(Evaluation *evaluation, const Formula *formula, GHashTable *values);

/* Notes a fault at one of an object's keys, unless there is one already. */
void evaluation_fail(Evaluation *evaluation, const Object *object, const char *key, const char *cause);

bool formula_refuse_endless(GError **error);

/* Sets a number or a truth value on an object that is not yet shared. */
bool object_set_number(Object *object, const char *key, double number, GError **error);
