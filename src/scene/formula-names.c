/* Finds the ids in formulas by parsing them, since only the grammar knows a variable from a unit. */
#include "scene/formula-names.h"

#include "expression/expression.h"
#include "scene/action.h"
#include "scene/cell.h"
#include "scene/watched.h"

typedef struct {
    ExpressionScope scope;
    const Scene *scene;
    GHashTable *new_ids;
    bool has_parties;
    const char *text;
    GString *rewritten; /* up to `copied`; NULL until an id has been found */
    int copied;
    int known, unknown; /* names so far */
} Rewriter;

/* The scene may have had the change already. */
static const Object *find_named(const ExpressionScope *scope, const char *id)
{
    const Rewriter *rewriter = (const Rewriter *)scope;
    const Object *object = scene_find(rewriter->scene, id);
    return object || !rewriter->new_ids
               ? object
               : scene_find(rewriter->scene, g_hash_table_lookup(rewriter->new_ids, id));
}

static bool has_id(const ExpressionScope *scope, const char *id)
{
    return find_named(scope, id) != NULL;
}

static bool has_word(const ExpressionScope *scope, const char *word)
{
    return object_as_variable(find_named(scope, word)) != NULL;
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
    int skipped = *text == '=';
    rewriter.text = text + skipped;
    rewriter.copied = -skipped;
    expression_free(expression_new(rewriter.text, &rewriter.scope, NULL));
    return rewriter.rewritten
               ? g_string_free(g_string_append(rewriter.rewritten, rewriter.text + rewriter.copied), FALSE)
               : NULL;
}

static char *rewrite_target(Rewriter rewriter, const char *target)
{
    g_autofree char *id = g_strndup(target, strcspn(target, "."));
    const char *new_id = is_party(&rewriter, id) ? NULL : g_hash_table_lookup(rewriter.new_ids, id);
    return new_id ? g_strconcat(new_id, target + strlen(id), NULL) : NULL;
}

static char *rewrite_fields(Rewriter rewriter, const char *text)
{
    g_autoptr(GString) whole = g_string_new(NULL);
    int copied = 0;
    for (TextSpan field = {0}; text_next_field(text, &field);) {
        g_autofree char *formula = g_strndup(text + field.start, field.end - field.start);
        g_autofree char *rewritten = rewrite_formula(rewriter, formula);
        if (rewritten) {
            g_string_append(g_string_append_len(whole, text + copied, field.start - copied), rewritten);
            copied = field.end;
        }
    }
    return copied > 0 ? g_strconcat(whole->str, text + copied, NULL) : NULL;
}

static bool is_live_note(const Object *object)
{
    return object_as_note(object) && object->note.live;
}

static bool holds_formulas(const Object *object, const Property *row)
{
    return row->type == PROPERTY_FORMULA || row->type == PROPERTY_FORMULAS || row->type == PROPERTY_ACTIONS ||
           property_is_watched(row) || (row->type == PROPERTY_TEXT && is_live_note(object));
}

static char *rewrite_text(Rewriter rewriter, PropertyType type, int place, const char *text)
{
    if (type == PROPERTY_TEXT)
        return rewrite_fields(rewriter, text);
    if ((type == PROPERTY_NAME || type == PROPERTY_NAMES) && text_is_value_name(text))
        return NULL;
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
        if (!holds_formulas(object, *row))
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

static bool has_any_formula(const Object *object)
{
    return object_has_formulas(object) || is_live_note(object) || object_watches_formula(object);
}

bool object_formulas_name_any(const Object *object, const Scene *scene, GHashTable *ids)
{
    return has_any_formula(object) && rewrite_object(object, NULL, scene, ids);
}

void object_rename_in_formulas(Object *object, const Scene *scene, GHashTable *new_ids)
{
    if (has_any_formula(object))
        rewrite_object(object, object, scene, new_ids);
}

bool formula_names_any(const char *text, const Scene *scene, GHashTable *ids)
{
    g_autofree char *rewritten =
        rewrite_formula((Rewriter){{has_id, has_word, rewrite_name}, scene, ids}, text);
    return rewritten != NULL;
}

char *formula_dup_renamed(const char *text, const Scene *scene, GHashTable *new_ids)
{
    char *rewritten = rewrite_formula((Rewriter){{has_id, has_word, rewrite_name}, scene, new_ids}, text);
    return rewritten ? rewritten : g_strdup(text);
}

static const char *count_name(ExpressionScope *scope, const char *name, TextSpan span, GError **error)
{
    Rewriter *counter = (Rewriter *)scope;
    g_autofree char *id = g_strndup(name, strcspn(name, "."));
    bool is_known = has_id(scope, id) || g_str_equal(name, TIME_WORD);
    ++*(is_known ? &counter->known : &counter->unknown);
    return ANY_UNIT;
}

/* NULL if it is to be kept as it is. */
static char *respell_watched(const Scene *scene, const char *text)
{
    g_autofree char *id = g_strndup(text, strcspn(text, "."));
    if (!text_is_value_name(text) || scene_find(scene, id))
        return NULL;
    Rewriter counter = {{has_id, has_word, count_name}, scene};
    g_autoptr(Expression) expression = expression_new(text, &counter.scope, NULL);
    return expression && counter.known > 0 && counter.unknown == 0 ? g_strconcat("=", text, NULL) : NULL;
}

char *watched_dup_spelling(const Scene *scene, const char *text)
{
    char *respelled = respell_watched(scene, text);
    return respelled ? respelled : g_strdup(text);
}

void object_spell_watched(Object *object, const Scene *scene)
{
    for (PropertyList row = object_properties(object); object_can_watch(object) && *row; row++) {
        if (!property_is_watched(*row))
            continue;
        Cell cell = cell_load(*row, object, 0);
        char **texts;
        for (int i = 0, count = cell_texts(*row, &cell, &texts); i < count; i++) {
            g_autofree char *old = texts[i];
            texts[i] = watched_dup_spelling(scene, old);
        }
        cell_store(*row, object, 0, cell);
    }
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
