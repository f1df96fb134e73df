/* The undo and redo stacks, and the gesture that is still being added to. */
#pragma once

#include "simulation/timeline/timeline.h"

/* How a change got into the run, and so how it is taken out again. */
typedef enum {
    REACH_APPEARANCE, /* it holds for every frame, and leaves the physics alone */
    REACH_RUN,        /* an event at one step */
    REACH_START,      /* the run began anew */
} Reach;

/* One undo step. */
typedef struct {
    Edit *edit;       /* to the scene; it carries the name, and may have no operations */
    Edit *motion;     /* poses and velocities given to the run alone, at `step` */
    Edit *last_poses; /* takes what the edit removed from its start to where the run then had it */
    Reach reach;
    int step;
    Future *future; /* the run on the other side of this change, once it has replaced one */
    /* Each state of the scene has a number, so that undoing back to the saved one clears "modified". */
    uint64_t version_before, version_after;
} Change;

void change_free(Change *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Change, change_free)

typedef struct UndoStack UndoStack;

UndoStack *undo_stack_new(void);
void undo_stack_free(UndoStack *history);

/* Takes the change. With a `gesture` it stays open, and later changes of that gesture merge into it. */
void undo_stack_add(UndoStack *history, Change *change, const char *gesture);
void undo_stack_close_gesture(UndoStack *history);

/* Whether this is the gesture that is open. */
bool undo_stack_continues(const UndoStack *history, const char *gesture);

/* Gives up the open change, or NULL. What could be redone before it still can. */
Change *undo_stack_take_gesture(UndoStack *history);

/* These move a change to the other stack and lend it; NULL when there is none. */
Change *undo_stack_undo(UndoStack *history);
Change *undo_stack_redo(UndoStack *history);

const char *undo_stack_undo_name(const UndoStack *history);
const char *undo_stack_redo_name(const UndoStack *history);
