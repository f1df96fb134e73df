/* Writes and reads lists of collision layers. */
#include "config.h"

#include "editor/fields/layers.h"

#include "editor/fields/field-text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A longer run of layers is written as a range, even if they have names. */
enum {
    MOST_SPELLED = 4
};

const char *layer_name(const Scene *scene, int layer)
{
    GStrv names = scene_world(scene)->layer_names;
    return names && layer < (int)g_strv_length(names) ? names[layer] : "";
}

/* A file may give a name that a list could not tell from numbers, or from two names. */
static bool can_be_listed(const char *name)
{
    return name[strspn(name, "0123456789- ")] && !strpbrk(name, ",;") && !g_ascii_isspace(name[0]) &&
           !g_ascii_isspace(name[strlen(name) - 1]);
}

bool layer_set_name(Scene *draft, int layer, const char *name, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    if (*trimmed && !can_be_listed(trimmed))
        return scene_fail(error, SCENE_ERROR_BAD_VALUE,
                          _("A layer’s name must not be a number, nor have a comma or a semicolon."));
    const char *names[LAYER_COUNT];
    int count = 0;
    for (int i = 0; i < LAYER_COUNT; i++) {
        names[i] = i == layer ? trimmed : layer_name(draft, i);
        count = *names[i] ? i + 1 : count;
    }
    GVariant *value = count > 0 ? g_variant_new_strv(names, count) : NULL;
    Object *world = scene_alter(draft, WORLD_ID);
    return property_set(property_find(object_properties(world), "layer_names"), world, 0, value, error);
}

static void append_run(GString *text, const Scene *scene, int first, int last)
{
    bool named = false;
    for (int layer = first; layer <= last && last - first < MOST_SPELLED; layer++)
        named |= can_be_listed(layer_name(scene, layer));
    for (int layer = first; layer <= (named ? last : first); layer++) {
        g_string_append(text, text->len ? ", " : "");
        if (named && can_be_listed(layer_name(scene, layer)))
            g_string_append(text, layer_name(scene, layer));
        else
            g_string_append_printf(text, "%d", layer + 1);
    }
    if (!named && last > first)
        g_string_append_printf(text, "-%d", last + 1);
}

char *layers_to_text(const Scene *scene, uint32_t bits)
{
    GString *text = g_string_new(NULL);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        if (!(bits >> layer & 1))
            continue;
        int first = layer;
        while (layer + 1 < LAYER_COUNT && bits >> (layer + 1) & 1)
            layer++;
        append_run(text, scene, first, layer);
    }
    return g_string_free(text, false);
}

static bool number_from_text(const char *text, guint64 *number)
{
    return text && g_ascii_string_to_unsigned(text, 10, 1, LAYER_COUNT, number, NULL);
}

/* 0 if it is neither a name, a number nor a range. */
static uint32_t item_from_text(const Scene *scene, const char *item)
{
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        if (g_str_equal(item, layer_name(scene, layer)) && can_be_listed(item))
            return 1U << layer;
    g_auto(GStrv) ends = field_text_split(item, "-");
    guint64 first, last;
    if (!number_from_text(ends[0], &first) || g_strv_length(ends) > 2 ||
        !number_from_text(ends[strchr(item, '-') ? 1 : 0], &last) || last < first)
        return 0;
    return (uint32_t)(((guint64)1 << last) - ((guint64)1 << (first - 1)));
}

bool layers_from_text(const Scene *scene, const char *text, uint32_t *bits, GError **error)
{
    g_auto(GStrv) items = field_text_split(text, ",;");
    *bits = 0;
    for (char **item = items; *item; item++) {
        uint32_t more = item_from_text(scene, *item);
        if (more == 0)
            return scene_fail(error, SCENE_ERROR_BAD_VALUE,
                              _("List layers by name, or from 1 to 32 as in “1-4, 9”."));
        *bits |= more;
    }
    return true;
}
