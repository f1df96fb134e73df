/* Finds what a transform does to a number by trying it on three, and does the same to the number's formula.
 */
#include "editor/operations/formula-transform.h"

#include "editor/document/objects.h"
#include "scene/formula-names.h"
#include "simulation/acts/evaluation.h"

/* factor × x + offset */
typedef struct {
    double factor, offset;
} Line;

static double round_to_digits(double number, const char *format)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, number), NULL);
}

static bool read_number(const Object *object, const char *key, double *number)
{
    Path path;
    return path_resolve_in(object, key, &path, NULL) && path_get_number(&path, number);
}

/* NULL if the object refuses the number. */
static Object *transform_with(const TransformJob *job, const Object *object, const char *key, double *number)
{
    g_autoptr(Object) trial = object_copy(object);
    if (!object_set_number(trial, key, *number, NULL))
        return NULL;
    object_behavior(object)->transform(job, trial);
    return read_number(trial, key, number) ? g_steal_pointer(&trial) : NULL;
}

static bool find_line(const TransformJob *job, const Object *object, const char *key, Line *line)
{
    double from = 1;
    read_number(object, key, &from);
    double stride = fmax(fabs(from), 1) / 16;
    double to[] = {from, from + stride, from + 2 * stride};
    g_autoptr(Object) first = transform_with(job, object, key, &to[0]);
    g_autoptr(Object) second = transform_with(job, object, key, &to[1]);
    g_autoptr(Object) third = transform_with(job, object, key, &to[2]);
    if (!first || !second || !third || fabs(to[0] + to[2] - 2 * to[1]) > 1e-6 * fabs(to[2] - to[0]))
        return false;
    /* Under a turn, x has a share in y. */
    if (!object_set_number(second, key, to[0], NULL) || !object_equal(first, second))
        return false;
    line->factor = round_to_digits((to[2] - to[0]) / (2 * stride), "%.8g");
    line->offset = to[0] - line->factor * from;
    if (fabs(line->offset) < (fabs(line->factor) == 1 ? 1e-11 : 1e-6) * fabs(to[0]))
        line->offset = 0;
    return true;
}

/* Whether brackets balance all along it. */
static bool is_whole(const char *text)
{
    int depth = 0;
    for (; *text && depth >= 0; text++)
        depth += (*text == '(') - (*text == ')');
    return depth == 0;
}

static bool is_sum(const char *text)
{
    return !g_regex_match_simple("[<>=]|\\b(and|or|not)\\b", text, 0, 0);
}

/* Takes off a factor and an offset such as write_line() puts on, so that moves do not pile up. */
static char *read_line(const char *formula, Line *line)
{
    *line = (Line){1, 0};
    g_auto(GStrv) sum = g_regex_split_simple("^(.*[\\w)']) ([-+]) ([\\d.]+(?:e[-+]\\d+)?)$", formula, 0, 0);
    if (g_strv_length(sum) > 3 && is_sum(formula)) {
        line->offset = g_ascii_strtod(sum[3], NULL) * (*sum[2] == '-' ? -1 : 1);
        formula = sum[1];
    }
    g_auto(GStrv) product = g_regex_split_simple("^(-|-?[\\d.]+\\*)\\((.*)\\)$", formula, 0, 0);
    if (g_strv_length(product) > 2 && is_whole(product[2])) {
        line->factor = g_str_equal(product[1], "-") ? -1 : g_ascii_strtod(product[1], NULL);
        formula = product[2];
    }
    return g_strdup(formula);
}

static char *write_line(const char *inner, Line line)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    GString *text = g_string_new(NULL);
    g_ascii_formatd(number, sizeof number, "%.7g", line.factor);
    if (g_str_equal(number, "1"))
        g_string_printf(text, is_sum(inner) || line.offset == 0 ? "%s" : "(%s)", inner);
    else if (g_str_equal(number, "-1"))
        g_string_printf(text, "-(%s)", inner);
    else
        g_string_printf(text, "%s*(%s)", number, inner);
    if (line.offset != 0)
        g_string_append_printf(text, " %c %s", line.offset < 0 ? '-' : '+',
                               g_ascii_formatd(number, sizeof number, "%.10g", fabs(line.offset)));
    return g_string_free(text, FALSE);
}

static char *apply_line(Line outer, const char *formula)
{
    Line own;
    g_autofree char *inner = read_line(formula, &own);
    double offset = outer.factor * own.offset + outer.offset;
    bool cancels = fabs(offset) < 1e-9 * fabs(outer.offset);
    return write_line(inner, (Line){outer.factor * own.factor, cancels ? 0 : offset});
}

char *formula_dup_scaled(const char *formula, double factor, double offset)
{
    return factor == 1 && offset == 0 ? g_strdup(formula) : apply_line((Line){factor, offset}, formula);
}

/* A variable has no place, so moving it changes nothing. */
static GHashTable *list_placed(const Scene *scene, const char *const *ids)
{
    GHashTable *placed = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *ids; ids++)
        if (!object_as_variable(scene_find(scene, *ids)))
            g_hash_table_add(placed, (gpointer)*ids);
    return placed;
}

void job_transform_formulas(const TransformJob *job)
{
    g_autoptr(GHashTable) moved = NULL;
    for (const char *const *id = selection_ids(job->moved); *id; id++) {
        const Object *object = scene_find(job->before, *id);
        if (!object || !object->formulas || !object_behavior(object)->transform)
            continue;
        if (!moved)
            moved = list_placed(job->before, selection_ids(job->moved));
        for (GStrv pair = object->formulas; *pair; pair += 2) {
            Line line;
            if (formula_names_any(pair[1], job->before, moved) || !find_line(job, object, pair[0], &line) ||
                (line.factor == 1 && line.offset == 0))
                continue;
            g_autofree char *formula = apply_line(line, pair[1]);
            object_set_formula(scene_alter(job->draft, *id), pair[0], formula, NULL);
        }
    }
}

const char *find_transformed_formula(const Scene *draft, const Scene *before, const char *const *ids)
{
    for (; *ids; ids++) {
        const Object *old = scene_find(before, *ids), *new = scene_find(draft, *ids);
        if (old && new && old->formulas &&new->formulas &&
            !g_strv_equal((const char *const *)old->formulas, (const char *const *)new->formulas))
            return *ids;
    }
    return NULL;
}

const char *find_untransformed_formula(const Scene *draft, const Scene *before, const char *const *ids)
{
    g_autoptr(GHashTable) moved = list_placed(before, ids);
    for (int i = -1; i < scene_count(before); i++) {
        const Object *object = i < 0 ? scene_world(before) : scene_object(before, i);
        if (!object_has_formulas(object))
            continue;
        /* What only goes along with them, such as a thruster, keeps its formulas as they are. */
        const Object *after = scene_find(draft, object->id);
        bool went_along = after && !g_hash_table_contains(moved, object->id) && !object_equal(object, after);
        if (went_along || object_formulas_name_any(object, before, moved))
            return object->id;
    }
    return NULL;
}
