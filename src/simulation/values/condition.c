/* Tests expressions of values, and first contacts. */
#include "config.h"

#include "simulation/values/condition.h"

#include "expression/expression.h"
#include "scene/formula-names.h"

#include <glib/gi18n-lib.h>

struct Condition {
    char *text;
    Expression *expression; /* NULL for a contact */
    GPtrArray *values;      /* a Value for each of its variables */
    char *a, *b;
};

typedef struct {
    ExpressionScope scope;
    const Scene *scene;
    GPtrArray *values;
} SceneScope;

void condition_free(Condition *condition)
{
    if (condition == NULL)
        return;
    g_free(condition->text);
    expression_free(condition->expression);
    g_clear_pointer(&condition->values, g_ptr_array_unref);
    g_free(condition->a);
    g_free(condition->b);
    g_free(condition);
}

static bool has_id(const ExpressionScope *scope, const char *id)
{
    return scene_find(((const SceneScope *)scope)->scene, id) != NULL;
}

static bool has_word(const ExpressionScope *scope, const char *word)
{
    return g_str_equal(word, TIME_WORD) ||
           object_as_variable(scene_find(((const SceneScope *)scope)->scene, word));
}

static const char *bind_value(ExpressionScope *scope, const char *name, TextSpan id, GError **error)
{
    SceneScope *self = (SceneScope *)scope;
    bool is_variable = object_as_variable(scene_find(self->scene, name)) != NULL;
    g_autofree char *whole = g_str_equal(name, TIME_WORD) ? g_strdup(WORLD_ID "." TIME_WORD)
                             : is_variable                ? g_strconcat(name, ".value", NULL)
                                                          : g_strdup(name);
    Value *value = value_new(self->scene, whole, error);
    if (value == NULL)
        return NULL;
    g_ptr_array_add(self->values, value);
    return is_variable ? ANY_UNIT : value_unit(value);
}

Condition *condition_new(const Scene *scene, const char *text, GError **error)
{
    g_autoptr(Condition) condition = g_new0(Condition, 1);
    condition->text = g_strdup(text);
    condition->values = g_ptr_array_new_with_free_func((GDestroyNotify)value_free);
    SceneScope names = {{has_id, has_word, bind_value}, scene, condition->values};
    condition->expression = expression_new(text, &names.scope, error);
    if (condition->expression == NULL)
        return NULL;
    if (condition->values->len > 0 && expression_is_boolean(condition->expression))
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
    if (condition->expression == NULL)
        return contact_began(condition, simulation);

    g_autofree double *numbers = g_new(double, condition->values->len);
    for (guint i = 0; i < condition->values->len; i++)
        numbers[i] = value_read(condition->values->pdata[i], simulation);
    return expression_evaluate(condition->expression, numbers,
                               (uint64_t)simulation_step_number(simulation)) == 1;
}

const char *condition_text(const Condition *condition)
{
    return condition->text;
}

const Value *condition_value(const Condition *condition, int index)
{
    return condition->values != NULL && index < (int)condition->values->len ? condition->values->pdata[index]
                                                                            : NULL;
}
