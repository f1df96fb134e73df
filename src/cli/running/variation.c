/* The values that --vary names. */
#include "config.h"

#include "cli/io/options.h"
#include "cli/running/variation.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

static GStrv split_outside_json(const char *text, char separator)
{
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    int depth = 0;
    bool quoted = false;
    for (const char *start = text, *c = text;; c++) {
        if (!*c || (*c == separator && depth == 0 && !quoted)) {
            g_autofree char *item = g_strndup(start, c - start);
            g_strv_builder_add(items, g_strstrip(item));
            if (!*c)
                return g_strv_builder_end(items);
            start = c + 1;
        } else if (quoted && *c == '\\' && c[1]) {
            c++;
        } else if (*c == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
        }
    }
}

static bool parse_values(Variation *variation, const char *text)
{
    g_auto(GStrv) range = split_outside_json(text, ':');
    if (g_strv_length(range) > 1)
        return g_strv_length(range) == 3 && option_parse_number("", range[0], &variation->from, NULL) &&
               option_parse_number("", range[1], &variation->to, NULL) &&
               option_parse_int("", range[2], 1, MOST_COMBINATIONS, &variation->count, NULL);
    variation->list = split_outside_json(text, ',');
    variation->count = (int)g_strv_length(variation->list);
    return !g_strv_contains((const char *const *)variation->list, "");
}

Variation *variation_new(const char *text, GError **error)
{
    g_autoptr(Variation) variation = g_new0(Variation, 1);
    const char *equals = strchr(text, '=');
    if (!equals || !parse_values(variation, equals + 1)) {
        usage_error(error, _("--vary needs ID.KEY=FROM:TO:COUNT or ID.KEY=A,B,..., not “%s”"), text);
        return NULL;
    }
    variation->name = g_strndup(text, equals - text);
    return g_steal_pointer(&variation);
}

void variation_free(Variation *variation)
{
    g_free(variation->name);
    g_strfreev(variation->list);
    g_free(variation);
}

char *variation_dup_value(const Variation *variation, int index)
{
    if (variation->list)
        return g_strdup(variation->list[index]);
    int last = MAX(variation->count - 1, 1);
    double low = variation->from * (last - index), high = variation->to * index;
    bool cancels = fabs(low + high) < 4 * DBL_EPSILON * fabs(low);
    /* Fifteen digits turn 0.30000000000000004 into the 0.3 that was meant. */
    return g_strdup_printf("%.15g", cancels ? 0 : (low + high) / last);
}
