/* What a run keeps for its formulas, rules and emitters. It is all empty in a scene that has none. The work
 * is done in `acts`. */
#pragma once

#include "collision/list.h"
#include "scene/scene.h"

/* An object's compiled formulas. Counted, and never changed. */
typedef struct Program Program;

Program *program_ref(Program *program);
void program_unref(Program *program);

/* A run's force formulas, laid out for its world as that is. Any edit spoils it. */
typedef struct ThrustTable ThrustTable;

void thrust_table_free(ThrustTable *table);

/* The stages of a step that have work for an object, so that the others need not look at it. */
typedef enum {
    DUTY_ASSIGN = 1 << 0,
    DUTY_THRUST = 1 << 1,
    DUTY_GUIDE = 1 << 2,
    DUTY_CHANGE = 1 << 3,
    DUTY_EMIT = 1 << 4,
    DUTY_FIRE = 1 << 5,
} Duties;

/* The part that the object in a slot plays. */
typedef struct {
    Program *program; /* NULL if it does nothing of its own */
    Duties duties;    /* of that program */
    bool is_template; /* an emitter copies it, so it is left out of the run */
    bool is_new;      /* the formulas for its start have yet to be worked out */
    bool is_copy;
    bool is_removed; /* by a rule: it is switched off and hidden, so that what names it stays whole */
    bool was_true;   /* of a rule's trigger; of an emitter, that its clock has started */
    int count;       /* of a rule's firings, or an emitter's copies */
    double progress; /* of the wait for a timer's tick or an emitter's copy; 1 once a rule's key has come */
    SceneSlot emitter, original; /* of a copy; NO_SLOT once those are gone */
    double end;                  /* of a copy's life */
} Role;

typedef struct {
    LIST(Role) roles;  /* by slot, and may be short */
    IndexList actors;  /* the slots that have a program, in the order in which they got it */
    Duties duties;     /* all that those have, and perhaps more */
    IndexList copies;  /* the slots of what has been emitted, the oldest first */
    IndexList firings; /* the slots of the rules that fired in the last step, in order */
    char *fault;       /* why the run cannot go on, or NULL */
    char *culprit;     /* the id of the object at fault */
} Script;

void script_copy(Script *copy, const Script *script);
void script_clear(Script *script);
size_t script_footprint(const Script *script);

/* All 0 for a slot that plays no part. */
const Role *script_role(const Script *script, SceneSlot slot);
Role *script_alter_role(Script *script, SceneSlot slot);
