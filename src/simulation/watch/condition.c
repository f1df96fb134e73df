/* Tests expressions of values, and first contacts. */
#include "config.h"

#include "simulation/watch/condition.h"

#include "scene/formula-names.h"

#include <glib/gi18n-lib.h>

struct Condition {
    char *text;
    Observable *question; /* NULL for a contact */
    char *a, *b;
};

void condition_free(Condition *condition)
{
    if (condition == NULL)
        return;
    g_free(condition->text);
    observable_free(condition->question);
    g_free(condition->a);
    g_free(condition->b);
    g_free(condition);
}

Condition *condition_new(const Scene *scene, const char *text, GError **error)
{
    g_autoptr(Condition) condition = g_new0(Condition, 1);
    condition->text = g_strdup(text);
    condition->question = observable_new(scene, text, error);
    if (condition->question == NULL)
        return NULL;
    g_auto(GStrv) names = observable_dup_names(condition->question);
    if (names[0] != NULL && observable_is_boolean(condition->question))
        return g_steal_pointer(&condition);
    g_set_error(error, VALUE_ERROR, VALUE_ERROR_SYNTAX,
                _("“%s” is not a condition. Compare a value with a number, as in “ball.y<0”."), text);
    return NULL;
}

Condition *condition_new_contact(const char *a, const char *b)
{
    Condition *condition = g_new0(Condition, 1);
    condition->text = b != NULL ? g_strdup_printf(_("“%s” touches “%s”"), a, b)
                                : g_strdup_printf(_("“%s” touches something"), a);
    condition->a = g_strdup(a);
    condition->b = g_strdup(b);
    return condition;
}

static const char *id_after(GHashTable *new_ids, const char *id)
{
    return id != NULL && g_hash_table_contains(new_ids, id) ? g_hash_table_lookup(new_ids, id) : id;
}

Condition *condition_new_renamed(const Condition *condition, const Scene *scene, GHashTable *new_ids)
{
    if (condition->question == NULL)
        return condition_new_contact(id_after(new_ids, condition->a), id_after(new_ids, condition->b));
    g_autofree char *text = formula_dup_renamed(condition->text, scene, new_ids);
    return condition_new(scene, text, NULL);
}

static bool is_named(const Simulation *simulation, BodyIndex body, const char *id)
{
    return id == NULL || (body != NO_BODY && g_str_equal(simulation_event_object(simulation, body)->id, id));
}

static bool contact_began(const Condition *condition, const Simulation *simulation)
{
    int count;
    const WorldEvent *events = world_events(simulation_world(simulation), &count);
    for (const WorldEvent *event = events; count > 0; event++, count--) {
        if (event->kind != EVENT_CONTACT_BEGAN && event->kind != EVENT_SENSOR_ENTERED)
            continue;
        if ((is_named(simulation, event->body_a, condition->a) &&
             is_named(simulation, event->body_b, condition->b)) ||
            (is_named(simulation, event->body_b, condition->a) &&
             is_named(simulation, event->body_a, condition->b)))
            return true;
    }
    return false;
}

bool condition_holds(const Condition *condition, const Simulation *simulation)
{
    return condition->question != NULL ? observable_read(condition->question, simulation) == 1
                                       : contact_began(condition, simulation);
}

const char *condition_text(const Condition *condition)
{
    return condition->text;
}

const Observable *condition_question(const Condition *condition)
{
    return condition->question;
}
