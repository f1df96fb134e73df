/* Finds the word before the cursor, and the ids, values, variables and functions that start with it. */
#include "config.h"

#include "editor/fields/completion.h"

#include "expression/expression.h"
#include "scene/action.h"
#include "scene/formula-names.h"
#include "scene/path.h"
#include "simulation/values/value.h"

#include <glib/gi18n-lib.h>

typedef struct {
    Completions found;
    const char *word;
} Search;

static void completion_clear(gpointer data)
{
    Completion *completion = data;
    g_free(completion->text);
    g_free(completion->detail);
}

void completions_clear(Completions *completions)
{
    g_clear_pointer(&completions->items, g_array_unref);
}

/* "le" finds 'left wheel' too. */
static bool matches(const char *text, const char *word)
{
    return g_ascii_strncasecmp(text + (*text == '\'' && *word != '\''), word, strlen(word)) == 0;
}

static void offer(Search *search, const char *stem, const char *ending, const char *detail)
{
    GArray *items = search->found.items;
    g_autofree char *text = g_strconcat(stem, ending, NULL);
    search->found.is_whole |= g_str_equal(text, search->word);
    if (items->len == MOST_COMPLETIONS || !matches(text, search->word) || g_str_equal(text, search->word))
        return;
    for (guint i = 0; i < items->len; i++)
        if (g_str_equal(g_array_index(items, Completion, i).text, text))
            return;
    Completion completion = {g_steal_pointer(&text), g_strdup(detail)};
    g_array_append_val(items, completion);
}

static void offer_value(Search *search, const char *stem, const Value *value)
{
    g_autofree char *detail = *value_unit(value)
                                  ? g_strdup_printf("%s (%s)", value_label(value), value_unit(value))
                                  : g_strdup(value_label(value));
    offer(search, stem, strchr(value_name(value), '.'), detail);
}

static void offer_rows(Search *search, const char *stem, const Scene *scene, const Object *object,
                       PropertyList rows)
{
    static const char *const parts[] = {"", ".x", ".y", ".low", ".high"};
    for (; *rows; rows++) {
        if ((*rows)->effect == EFFECT_APPEARANCE || (*rows)->flags & PROPERTY_HIDDEN)
            continue;
        for (size_t i = 0; i < (property_part_count(*rows) == 2 ? G_N_ELEMENTS(parts) : 1); i++) {
            g_autofree char *key = g_strconcat((*rows)->key, parts[i], NULL);
            g_autoptr(Value) value = value_new_of(scene, object, key, NULL);
            if (value)
                offer_value(search, stem, value);
        }
    }
}

static void offer_values(Search *search, const char *stem, const Scene *scene, const Object *object)
{
    g_autoptr(GPtrArray) measured = value_list_measured(object);
    for (guint i = 0; i < measured->len; i++)
        offer_value(search, stem, measured->pdata[i]);
    offer_rows(search, stem, scene, object, object_properties(object));
    if (object_shape_count(object) > 0)
        offer_rows(search, stem, scene, object, object_shape_properties(object, 0));
}

static void offer_object(Search *search, const Scene *scene, const Object *object)
{
    g_autofree char *id = expression_spell_id(object->id);
    if (g_str_has_prefix(search->word, id) && search->word[strlen(id)] == '.')
        offer_values(search, id, scene, object);
    else if (object_as_world(object) || object_effect(object) != EFFECT_APPEARANCE)
        offer(search, id, object_as_variable(object) ? "" : ".", object_type_label(object));
}

static void offer_party(Search *search, const Scene *scene, const char *party, const char *detail)
{
    g_autoptr(Object) body = object_new("body", party);
    object_add_shape(body, SHAPE_CIRCLE);
    if (g_str_has_prefix(search->word, party) && search->word[strlen(party)] == '.')
        offer_values(search, party, scene, body);
    else
        offer(search, party, ".", detail);
}

static int find_start_of_word(const char *typed)
{
    const char *start = typed;
    bool quoted = false;
    for (const char *next = typed; *next; next = g_utf8_next_char(next)) {
        quoted ^= *next == '\'';
        if (!quoted && !strchr("'_.", *next) && !g_unichar_isalnum(g_utf8_get_char(next)))
            start = g_utf8_next_char(next);
    }
    return (int)(start - typed);
}

Completions completions_find(const Scene *scene, const char *typed, bool has_parties)
{
    int start = find_start_of_word(typed);
    Search search = {{start, false, g_array_new(FALSE, FALSE, sizeof(Completion))}, typed + start};
    g_array_set_clear_func(search.found.items, completion_clear);
    if (g_ascii_isdigit(*search.word))
        return search.found;

    offer(&search, TIME_WORD, "", _("Seconds since the start"));
    if (has_parties) {
        offer_party(&search, scene, THIS_PARTY, _("The party that the rule is of"));
        offer_party(&search, scene, OTHER_PARTY, _("The other party"));
    }
    for (int i = 0; i < scene_count(scene); i++)
        offer_object(&search, scene, scene_object(scene, i));
    offer_object(&search, scene, scene_world(scene));
    for (int i = 0; expression_function_name(i); i++)
        offer(&search, expression_function_name(i), "(", _("Function"));
    offer(&search, "pi", "", "π");
    return search.found;
}
