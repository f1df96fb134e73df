/* Making rules, their actions and emitters, each so that it works as it stands. */
#pragma once

#include "scene/action.h"
#include "scene/scene.h"

/* It waits for what best suits the first of `ids`: a sensor's visitor, a contact or a break. */
void acts_add_rule(Scene *draft, const char *const *ids);

/* Of one body, particle or group among `ids`, or else of a new group of them. Returns NULL, or why not. */
const char *acts_add_emitter(Scene *draft, const char *const *ids);

/* What would keep a run with this rule from starting, or NULL. */
char *rule_dup_fault(const Scene *scene, const Object *rule);

/* Why its event cannot happen as the scene stands, or NULL. */
char *rule_dup_warning(const Scene *scene, const Object *rule);

/* Adds a variable under a free name, and makes one of a rule's actions count it up. `rule` is as the
 * user sees it, which in the past may differ from the draft's. */
void action_set_new_variable(Scene *draft, const Object *rule, int index, const char *name);

/* An action that owns its texts. */
typedef struct {
    Action action;
    char *target, *formula;
} ActionDraft;

void action_draft_clear(ActionDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ActionDraft, action_draft_clear)

/* With `target` if the verb works on that, which may be NULL, and otherwise with a likely one. Fails if the
 * scene has none. */
bool action_suggest(ActionDraft *draft, const Scene *scene, const Object *rule, Verb verb, const char *target,
                    GError **error);
