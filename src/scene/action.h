/* What a rule does: one item of its `do`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    VERB_SET,
    VERB_REMOVE,
    VERB_EMIT,
    VERB_PUSH,
    VERB_EXPLODE,
    VERB_ENABLE,
    VERB_DISABLE,
    VERB_BREAK,
    VERB_PAUSE,
} Verb;

enum {
    VERB_COUNT = VERB_PAUSE + 1,
    ACTION_MOST_FORMULAS = 2,
};

/* In a rule that waits for an event, these stand for the party that `of` names and for the other. */
#define THIS_PARTY "this"
#define OTHER_PARTY "other"

typedef struct {
    const char *key;   /* in a file */
    const char *label; /* untranslated */
    unsigned targets;  /* a bit for each ObjectClass that it acts on; 0 if it takes no target */
    struct {
        const char *key; /* NULL past the last */
        const char *label;
        const char *unit;    /* NULL where it is the target's */
        const char *initial; /* NULL if it is required */
    } formulas[ACTION_MOST_FORMULAS];
} VerbInfo;

const VerbInfo *verb_info(Verb verb);

/* It borrows its texts. Those that the verb does not take are "". */
typedef struct {
    Verb verb;
    const char *target; /* an id; for VERB_SET, a property's name such as "score.value" */
    const char *formulas[ACTION_MOST_FORMULAS];
} Action;

/* A list of actions is kept as a list of texts, this many for each. */
enum {
    ACTION_TEXTS = 2 + ACTION_MOST_FORMULAS
};

int actions_count(GStrv actions);
Action actions_get(GStrv actions, int index);

/* A floating value for a PROPERTY_ACTIONS row. */
GVariant *value_new_actions(const Action *actions, int count);

/* NULL if the value is no list of actions, with the cause if there is more to say than that. */
GStrv actions_from_value(GVariant *value, GError **error);

/* The property that a VERB_SET target names. A variable's id alone stands for its value. */
const char *action_key(const char *target);
