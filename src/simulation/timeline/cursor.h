/* A simulation that moves along a branch. Wherever it goes it leaves keyframes, and past the branch's end it
 * adds steps to it. */
#pragma once

#include "simulation/timeline/branch.h"

typedef struct {
    Branch *branch;
    Simulation *simulation; /* NULL until it first moves */
    Progress progress;
    int threads;
    int edits_here; /* applied at this step */

    int dense_stride; /* 0 unless it is to leave dense keyframes */
    TrackReader *reader;
} Cursor;

/* Takes a reference. */
Cursor *cursor_new(Branch *branch, int threads);
void cursor_free(Cursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cursor, cursor_free)

/* These move it to a branch that is the same up to where it stands. */
Cursor *cursor_copy(const Cursor *cursor, Branch *branch);
void cursor_set_branch(Cursor *cursor, Branch *branch);

void cursor_set_threads(Cursor *cursor, int threads);

/* -1 until it first moves. */
int cursor_position(const Cursor *cursor);

/* Applies whatever the branch has for this step and the simulation has not had yet. */
void cursor_settle(Cursor *cursor);

/* A whole step is cursor_advance(), which stops short of the new step's inputs, and cursor_settle().
 * `recording` is for a step that is new to the branch. */
void cursor_advance(Cursor *cursor, bool recording);

/* Does one thing, a restore or a whole step, to come nearer to `target`. */
void cursor_approach(Cursor *cursor, int target, bool recording);

/* Goes to step 0, short of its inputs. `like` is as for simulation_new_like(). */
void cursor_start(Cursor *cursor, const Simulation *like);

void cursor_restore(Cursor *cursor, const Snapshot *snapshot, Progress progress);

/* Whether an event is a knock, and not something that rests touching anew. */
bool event_is_impact(const WorldEvent *event, const World *world);
