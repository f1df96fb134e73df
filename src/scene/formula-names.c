/* Finds the ids in formulas by parsing them, since only the grammar knows a variable from a unit. */
#include "scene/formula-names.h"

#include "expression/expression.h"
#include "scene/action.h"
#include "scene/cell.h"

typedef struct {
    ExpressionScope scope;
    const Scene *scene;
    GHashTable *new_ids;
    bool has_parties;
    const char *text;
    GString *rewritten; /* up to `copied`; NULL until an id has been found */
    int copied;
} Rewriter;

static bool has_id(const ExpressionScope *scope, const char *id)
{
    return scene_find(((const Rewriter *)scope)->scene, id) != NULL;
}

static bool has_word(const ExpressionScope *scope, const char *word)
{
    return object_as_variable(scene_find(((const Rewriter *)scope)->scene, word)) != NULL;
}

static bool is_party(const Rewriter *rewriter, const char *id)
{
    return rewriter->has_parties && (g_str_equal(id, THIS_PARTY) || g_str_equal(id, OTHER_PARTY));
}

static const char *rewrite_name(ExpressionScope *scope, const char *name, TextSpan span, GError **error)
{
    Rewriter *rewriter = (Rewriter *)scope;
    g_autofree char *id = g_strndup(name, strcspn(name, "."));
    const char *new_id = g_hash_table_lookup(rewriter->new_ids, id);
    bool is_keyword =
        rewriter->text[span.start] != '\'' && (is_party(rewriter, id) || g_str_equal(name, TIME_WORD));
    if (new_id && !is_keyword) {
        g_autofree char *spelled = expression_spell_id(new_id);
        if (!rewriter->rewritten)
            rewriter->rewritten = g_string_new(NULL);
        g_string_append_printf(rewriter->rewritten, "%.*s%s", span.start - rewriter->copied,
                               rewriter->text + rewriter->copied, spelled);
        rewriter->copied = span.end;
    }
    return ANY_UNIT;
}

/* These return NULL if the text names none of the ids. */

static char *rewrite_formula(Rewriter rewriter, const char *text)
{
    rewriter.text = text;
    expression_free(expression_new(text, &rewriter.scope, NULL));
    return rewriter.rewritten
               ? g_string_free(g_string_append(rewriter.rewritten, text + rewriter.copied), FALSE)
               : NULL;
}

static char *rewrite_target(Rewriter rewriter, const char *target)
{
    g_autofree char *id = g_strndup(target, strcspn(target, "."));
    const char *new_id = is_party(&rewriter, id) ? NULL : g_hash_table_lookup(rewriter.new_ids, id);
    return new_id ? g_strconcat(new_id, target + strlen(id), NULL) : NULL;
}

static bool holds_formulas(const Property *row)
{
    return row->type == PROPERTY_FORMULA || row->type == PROPERTY_FORMULAS || row->type == PROPERTY_ACTIONS;
}

static char *rewrite_text(Rewriter rewriter, PropertyType type, int place, const char *text)
{
    if (type == PROPERTY_ACTIONS && place % ACTION_TEXTS < 2)
        return place % ACTION_TEXTS == 1 ? rewrite_target(rewriter, text) : NULL;
    return type != PROPERTY_FORMULAS || place % 2 == 1 ? rewrite_formula(rewriter, text) : NULL;
}

/* Changes `altered`, which is the object itself or NULL. Returns whether any text names one of the ids. */
static bool rewrite_object(const Object *object, Object *altered, const Scene *scene, GHashTable *new_ids)
{
    const Rule *rule = object_as_rule(object);
    bool found = false;
    for (PropertyList row = object_properties(object); *row; row++) {
        if (!holds_formulas(*row))
            continue;
        Rewriter rewriter = {{has_id, has_word, rewrite_name}, scene, new_ids};
        rewriter.has_parties = (*row)->type == PROPERTY_ACTIONS && rule_has_parties(rule);
        Cell cell = cell_load(*row, object, 0);
        char **texts;
        for (int i = 0, count = cell_texts(*row, &cell, &texts); i < count; i++) {
            g_autofree char *text = rewrite_text(rewriter, (*row)->type, i, texts[i]);
            found |= text != NULL;
            if (text && altered) {
                g_free(texts[i]);
                texts[i] = g_steal_pointer(&text);
            }
        }
        if (altered)
            cell_store(*row, altered, 0, cell);
    }
    return found;
}

bool object_has_formulas(const Object *object)
{
    return object->formulas != NULL || object_as_rule(object) != NULL;
}

bool object_formulas_name_any(const Object *object, const Scene *scene, GHashTable *ids)
{
    return object_has_formulas(object) && rewrite_object(object, NULL, scene, ids);
}

void object_rename_in_formulas(Object *object, const Scene *scene, GHashTable *new_ids)
{
    if (object_has_formulas(object))
        rewrite_object(object, object, scene, new_ids);
}

GStrv scene_dup_formula_users(const Scene *scene, const char *const *ids)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    for (; *ids; ids++)
        g_hash_table_add(named, (gpointer)*ids);
    g_autoptr(GStrvBuilder) users = g_strv_builder_new();
    for (int i = -1; i < scene_count(scene); i++) {
        const Object *object = i < 0 ? scene_world(scene) : scene_object(scene, i);
        if (object_formulas_name_any(object, scene, named) && !g_hash_table_contains(named, object->id))
            g_strv_builder_add(users, object->id);
    }
    return g_strv_builder_end(users);
}
