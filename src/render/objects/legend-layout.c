/* Gathers the keys that a scene uses into rows, and measures them. */
#include "render/objects/legend-layout.h"

#include "scene/nesting.h"

const TextStyle legend_ids_style = {.align = ALIGN_LEFT, .width = 200, .ellipsize = true};

char *key_caption(const char *key)
{
    static const char *const arrows[][2] = {{"Up", "↑"}, {"Down", "↓"}, {"Left", "←"}, {"Right", "→"}};
    for (gsize i = 0; i < G_N_ELEMENTS(arrows); i++)
        if (g_ascii_strcasecmp(key, arrows[i][0]) == 0)
            return g_strdup(arrows[i][1]);
    return g_utf8_strlen(key, -1) == 1 ? g_utf8_strup(key, -1) : g_strdelimit(g_strdup(key), "_", ' ');
}

void legend_clear(Legend *legend)
{
    for (int i = 0; i < legend->count; i++)
        g_string_free(legend->rows[i].ids, TRUE);
}

/* A template's control stands for its copies. */
static void gather_rows(Legend *legend, const Simulation *simulation)
{
    const Scene *scene = simulation_scene(simulation);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object_key(object) == NULL || scene_hides(scene, object) ||
            simulation_is_copy(simulation, object->id))
            continue;
        int row = 0;
        while (row < legend->count &&
               g_ascii_strcasecmp(object_key(legend->rows[row].first), object_key(object)) != 0)
            row++;
        if (row < legend->count)
            g_string_append_printf(legend->rows[row].ids, ", %s", object->id);
        else if (legend->count < MOST_LEGEND_ROWS)
            legend->rows[legend->count++] = (LegendRow){object, g_string_new(object->id)};
    }
}

Legend legend_lay_out(const Painter *painter, const Simulation *simulation)
{
    double cap_height = round(20 * painter->theme.text_scale), text_width = 0;
    Legend legend = {.cap = {cap_height + 2, cap_height}, .pitch = cap_height + 6};
    gather_rows(&legend, simulation);
    for (int i = 0; i < legend.count; i++) {
        g_autofree char *caption = key_caption(object_key(legend.rows[i].first));
        Aabb cap = text_bounds(painter, caption, vec2(0, 0), (TextStyle){.bold = true});
        legend.cap.x = MAX(legend.cap.x, round(cap.high.x) + 10);
        text_width = MAX(text_width,
                         text_bounds(painter, legend.rows[i].ids->str, vec2(0, 0), legend_ids_style).high.x);
    }
    legend.text_left = LEGEND_CONTENT + legend.cap.x + LEGEND_PADDING;
    legend.card = (Aabb){{LEGEND_INSET, LEGEND_INSET},
                         {legend.text_left + text_width + LEGEND_PADDING + 2,
                          LEGEND_CONTENT + legend.count * legend.pitch + 4}};
    return legend;
}
