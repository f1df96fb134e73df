/* Rules in the editor. */
#include "editor/document/behavior.h"

/* A panel hides what the new trigger does not use, so none of that may stay behind. */
static void refit_rule(Object *object, const Object *old, const Scene *draft, bool at_start)
{
    Rule *rule = &object->rule;
    if (rule->on == old->rule.on)
        return;
    if (!rule_has_parties(rule))
        g_clear_pointer(&rule->of, g_free);
    if (!object_key(object))
        g_clear_pointer(&rule->key, g_free);
    if (old->rule.on == TRIGGER_FORMULA)
        g_clear_pointer(&rule->when, g_free);
}

const ClassBehavior rule_behavior = {
    .placement = PLACEMENT_NONE,
    .refit = refit_rule,
};
