/* The rows behind commands.h. */
#pragma once

#include "editor/document/document.h"

/* What the selection holds: enough to say which commands apply, from one pass over it. */
typedef struct {
    int objects; /* in the scene */
    int selected;
    int placed; /* can be lined up */
    int bodies, compounds, solids, surfaces, outlines;
    int particles, dynamics, joints;
    int following;
} SelectionCounts;

typedef struct Command Command;

typedef struct {
    const Command *command;
    CaromDocument *document;
    const Simulation *frame;
    const char *const *ids;
    Scene *draft; /* committed afterwards, under the command's label */
} Invocation;

struct Command {
    const char *name;
    const char *label; /* untranslated */
    /* Returns NULL, or why it cannot be done. */
    const char *(*run)(const Invocation *call);
    bool (*applies)(const SelectionCounts *counts);
    bool edits;           /* it wants a draft */
    bool in_place;        /* it makes sense only in the present poses */
    bool keeps_selection; /* rather than select what it adds */
    Vec2 axis;
    int side;
};

/* Ends with a row that has no name. */
extern const Command command_table[];
