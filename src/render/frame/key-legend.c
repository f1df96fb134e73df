/* The legend of the keys that a scene's controls and rules use. */
#include "render/frame/key-legend.h"

#include "render/paint/text.h"
#include "scene/nesting.h"

#define LEGEND_INSET 12.0
#define LEGEND_PADDING 8.0
#define LEGEND_CONTENT (LEGEND_INSET + LEGEND_PADDING)
#define MOST_LEGEND_ROWS 12

static char *key_caption(const char *key)
{
    static const char *const arrows[][2] = {{"Up", "↑"}, {"Down", "↓"}, {"Left", "←"}, {"Right", "→"}};
    for (gsize i = 0; i < G_N_ELEMENTS(arrows); i++)
        if (g_ascii_strcasecmp(key, arrows[i][0]) == 0)
            return g_strdup(arrows[i][1]);
    return g_utf8_strlen(key, -1) == 1 ? g_utf8_strup(key, -1) : g_strdelimit(g_strdup(key), "_", ' ');
}

/* A held key is lit, and pressed down into its base. */
static void draw_keycap(const DrawContext *context, const char *key, Aabb cap)
{
    const Theme *theme = context->theme;
    bool held = simulation_key_is_held(context->simulation, key);
    path_rounded_pixels(context->painter,
                        (Aabb){vec2(cap.low.x, cap.low.y + 2), vec2(cap.high.x, cap.high.y + 2)}, 4);
    painter_fill(context->painter, held ? theme->accent : color_fade(theme->ink, 0.3));
    if (!held) {
        path_rounded_pixels(context->painter, aabb_inflate(cap, -0.5), 4);
        painter_fill_and_stroke(context->painter, theme->background, (Pen){color_fade(theme->ink, 0.35), 1});
    }
    g_autofree char *caption = key_caption(key);
    paint_text(
        context->painter, caption, vec2_add(aabb_center(cap), vec2(0, held ? 2 : 0)),
        (TextStyle){.align = ALIGN_CENTER, .bold = true, .color = held ? theme->background : theme->ink});
}

/* One key, and the ids of all the controls on it. */
typedef struct {
    const Object *first;
    GString *ids;
} LegendRow;

typedef struct {
    LegendRow rows[MOST_LEGEND_ROWS];
    int count;
    Vec2 cap;
    double pitch, text_left;
    Aabb card;
} Legend;

static void legend_clear(Legend *legend)
{
    for (int i = 0; i < legend->count; i++)
        g_string_free(legend->rows[i].ids, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Legend, legend_clear)

static const TextStyle ids_style = {.align = ALIGN_LEFT, .width = 200, .ellipsize = true};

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

static Legend lay_out_legend(const Painter *painter, const Simulation *simulation)
{
    double cap_height = round(20 * painter->theme.text_scale), text_width = 0;
    Legend legend = {.cap = {cap_height + 2, cap_height}, .pitch = cap_height + 6};
    gather_rows(&legend, simulation);
    for (int i = 0; i < legend.count; i++) {
        g_autofree char *caption = key_caption(object_key(legend.rows[i].first));
        Aabb cap = text_bounds(painter, caption, vec2(0, 0), (TextStyle){.bold = true});
        legend.cap.x = MAX(legend.cap.x, round(cap.high.x) + 10);
        text_width =
            MAX(text_width, text_bounds(painter, legend.rows[i].ids->str, vec2(0, 0), ids_style).high.x);
    }
    legend.text_left = LEGEND_CONTENT + legend.cap.x + LEGEND_PADDING;
    legend.card = (Aabb){{LEGEND_INSET, LEGEND_INSET},
                         {legend.text_left + text_width + LEGEND_PADDING + 2,
                          LEGEND_CONTENT + legend.count * legend.pitch + 4}};
    return legend;
}

void draw_key_legend(const DrawContext *context)
{
    if (context->figures->keyed_count == 0)
        return;
    g_auto(Legend) legend = lay_out_legend(context->painter, context->simulation);
    if (legend.count > 0)
        paint_card(context->painter, legend.card);
    for (int i = 0; i < legend.count; i++) {
        Vec2 corner = vec2(LEGEND_CONTENT, LEGEND_CONTENT + i * legend.pitch);
        draw_keycap(context, object_key(legend.rows[i].first), (Aabb){corner, vec2_add(corner, legend.cap)});
        paint_text(context->painter, legend.rows[i].ids->str,
                   vec2(legend.text_left, corner.y + legend.cap.y / 2), ids_style);
    }
}

const Object *key_legend_control_at(const Painter *painter, const Simulation *simulation, Vec2 pixel)
{
    g_auto(Legend) legend = lay_out_legend(painter, simulation);
    if (legend.count == 0 || !aabb_contains(legend.card, (Aabb){pixel, pixel}))
        return NULL;
    return legend.rows[CLAMP((int)((pixel.y - LEGEND_CONTENT) / legend.pitch), 0, legend.count - 1)].first;
}
