/* Converts a list of formulas to a value and back. */
#include "scene/formula-list.h"

#include "scene/number.h"

#include <stdlib.h>

char *formula_from_value(GVariant *value)
{
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_DOUBLE))
        return g_strdup(number_text(g_variant_get_double(value)).text);
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN))
        return g_strdup(g_variant_get_boolean(value) ? "1" : "0");
    if (!g_variant_is_of_type(value, G_VARIANT_TYPE_STRING))
        return NULL;
    /* People bring the sign along from a field or a spreadsheet. */
    const char *text = g_variant_get_string(value, NULL);
    return g_strdup(text + (*text == '='));
}

GVariant *formula_list_to_value(GStrv list)
{
    GVariantBuilder map = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_VARDICT);
    for (; *list; list += 2)
        g_variant_builder_add(&map, "{sv}", list[0], g_variant_new_string(list[1]));
    return g_variant_builder_end(&map);
}

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GStrv formula_list_from_value(GVariant *value)
{
    if (!g_variant_is_of_type(value, G_VARIANT_TYPE_VARDICT))
        return NULL;
    gsize count = g_variant_n_children(value);
    g_auto(GStrv) list = g_new0(char *, 2 * count + 1);
    for (gsize i = 0; i < count; i++) {
        g_autoptr(GVariant) formula = NULL;
        g_variant_get_child(value, i, "{sv}", &list[2 * i], &formula);
        list[2 * i + 1] = formula_from_value(formula);
        if (!list[2 * i + 1])
            return NULL;
    }
    qsort(list, count, 2 * sizeof *list, compare_keys);
    return g_steal_pointer(&list);
}
