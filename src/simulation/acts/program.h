/* All that one object does of its own in a run, compiled. */
#pragma once

#include "scene/action.h"
#include "simulation/acts/formula.h"
#include "simulation/run/script.h"

/* When a property's formula is worked out. */
typedef enum {
    TENSE_START,  /* once */
    TENSE_STEP,   /* for the middle of each step, and for each frame */
    TENSE_THRUST, /* whenever forces are found */
    TENSE_GUIDE,  /* for each slice, which a kinematic body then takes in a curve */
} Tense;

/* What more the step does with a number of TENSE_STEP. */
typedef enum {
    PACING_HELD,
    PACING_TUNED,      /* it asks for it whenever it finds forces */
    PACING_TRENDED,    /* a part of a JointLayout */
    PACING_INTEGRATED, /* a variable's change, which is held at its mean */
} Pacing;

typedef struct {
    char *key;
    Path path; /* without its object */
    Tense tense;
    Pacing pacing;
    bool draws_once; /* a body's random size or mass does not flicker */
    Formula *formula;
} Assignment;

typedef struct {
    Formula *formulas[ACTION_MOST_FORMULAS];
} CompiledAction;

struct Program {
    LIST(Assignment) assignments;
    Formula *when;
    LIST(CompiledAction) actions;
    GStrv template_ids; /* all that an emitter copies, the template itself first */
    char *fault;        /* the first thing that is wrong with it, or NULL */
};

/* NULL if the object does nothing of its own. */
Program *program_new(const Scene *scene, const Object *object);

bool object_needs_program(const Object *object);

Tense tense_of(const Path *path);

/* The assignment that gives the number at a path, or NULL. */
const Assignment *program_find(const Program *program, const Path *path);
