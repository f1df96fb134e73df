/* Questions about a frame that have a yes or a no: for --until, --expect and "Pause when". */
#pragma once

#include "simulation/watch/observable.h"

typedef struct Condition Condition;

/* A formula that compares values: "ball.y<0", "abs(a.x - b.x) < 5 cm and world.time > 1". */
Condition *condition_new(const Scene *scene, const char *text, GError **error);

/* Holds on each frame whose step brought these two into contact. With `b` NULL, anything will do. */
Condition *condition_new_contact(const char *a, const char *b);

/* The same question about a scene whose ids have changed, as `new_ids` maps them; NULL if it makes no sense
 * there. */
Condition *condition_new_renamed(const Condition *condition, const Scene *scene, GHashTable *new_ids);

void condition_free(Condition *condition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Condition, condition_free)

bool condition_holds(const Condition *condition, const Simulation *simulation);

/* As it was typed, or a translated phrase for a contact. */
const char *condition_text(const Condition *condition);

/* NULL for a contact. */
const Observable *condition_question(const Condition *condition);
