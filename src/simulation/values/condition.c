/* Parses and tests comparisons of values, and first contacts. */
#include "config.h"

#include "simulation/values/condition.h"

#include <glib/gi18n-lib.h>

typedef enum {
    ORDER_LESS = 1 << 0,
    ORDER_EQUAL = 1 << 1,
    ORDER_GREATER = 1 << 2,
} Orders;

typedef struct {
    const char *sign;
    Orders accepted;
} Comparison;

/* Longer signs come before those that they begin with. */
static const Comparison comparisons[] = {
    {"<=", ORDER_LESS | ORDER_EQUAL},
    {">=", ORDER_GREATER | ORDER_EQUAL},
    {"!=", ORDER_LESS | ORDER_GREATER},
    {"==", ORDER_EQUAL},
    {"<", ORDER_LESS},
    {">", ORDER_GREATER},
    {"=", ORDER_EQUAL},
};

struct Condition {
    char *text;
    Value *left; /* NULL for a contact */
    Orders accepted;
    Value *right; /* NULL when it is `threshold` */
    double threshold;
    char *a, *b;
};

void condition_free(Condition *condition)
{
    if (condition == NULL)
        return;
    g_free(condition->text);
    value_free(condition->left);
    value_free(condition->right);
    g_free(condition->a);
    g_free(condition->b);
    g_free(condition);
}

/* An id may hold "<" or ">", so the search starts after the first one. */
static const Comparison *find_sign(const char *text, const char **where)
{
    for (*where = strchr(text, '.'); *where != NULL && **where != '\0'; (*where)++) {
        for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++) {
            if (g_str_has_prefix(*where, comparisons[i].sign))
                return &comparisons[i];
        }
    }
    return NULL;
}

static bool parse_right(Condition *condition, const Scene *scene, const char *text, GError **error)
{
    char *end;
    condition->threshold = g_ascii_strtod(text, &end);
    if (end != text && *end == '\0' && isfinite(condition->threshold))
        return true;
    if (strchr(text, '.') == NULL || strchr(text, ',') != NULL) {
        g_set_error(error, VALUE_ERROR, VALUE_ERROR_SYNTAX,
                    _("“%s” is neither a number, such as 1.5, nor a value, such as “ball.y”."), text);
        return false;
    }
    condition->right = value_new(scene, text, error);
    return condition->right != NULL;
}

Condition *condition_new(const Scene *scene, const char *text, GError **error)
{
    const char *sign;
    const Comparison *comparison = find_sign(text, &sign);
    if (comparison == NULL) {
        g_set_error(error, VALUE_ERROR, VALUE_ERROR_SYNTAX,
                    _("“%s” is not a condition. Compare a value with a number, as in “ball.y<0”."), text);
        return NULL;
    }
    g_autofree char *left = g_strndup(text, sign - text);
    g_autofree char *right = g_strdup(sign + strlen(comparison->sign));

    g_autoptr(Condition) condition = g_new0(Condition, 1);
    condition->text = g_strdup(text);
    condition->accepted = comparison->accepted;
    condition->left = value_new(scene, g_strstrip(left), error);
    if (condition->left == NULL || !parse_right(condition, scene, g_strstrip(right), error))
        return NULL;
    return g_steal_pointer(&condition);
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
    return id == NULL || (body != NO_BODY && body == simulation_find_body(simulation, id));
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
    if (condition->left == NULL)
        return contact_began(condition, simulation);

    double left = value_read(condition->left, simulation);
    double right = condition->right != NULL ? value_read(condition->right, simulation) : condition->threshold;
    Orders order = left < right ? ORDER_LESS : left > right ? ORDER_GREATER : left == right ? ORDER_EQUAL : 0;
    return (order & condition->accepted) != 0;
}

const char *condition_text(const Condition *condition)
{
    return condition->text;
}

const Value *condition_value(const Condition *condition)
{
    return condition->left;
}
