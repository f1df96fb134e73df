/* The performance overlay: what the last step and this drawing cost. */
#include "config.h"

#include "render/frame/performance.h"

#include "render/paint/text.h"

#include <glib/gi18n-lib.h>

#define INSET 12.0
#define PADDING 10.0
#define WIDTH 240.0
#define ROW_HEIGHT 18.0

typedef struct {
    const Painter *painter;
    double left, right, y;
    double budget; /* the real seconds that a step may take */
} Table;

static void add_row(Table *table, const char *label, const char *reading, bool bold)
{
    const Painter *painter = table->painter;
    paint_text(painter, label, vec2(table->left, table->y), (TextStyle){.size = 11.5, .bold = bold});
    paint_text(painter, reading, vec2(table->right, table->y),
               (TextStyle){.align = ALIGN_TOP_RIGHT, .size = 11.5, .bold = bold});
    table->y += ROW_HEIGHT * painter->theme.text_scale;
}

/* The bar behind the row is full when this alone uses up a step's time. */
static void add_time(Table *table, const char *label, double seconds, bool bold)
{
    const Theme *theme = &table->painter->theme;
    double share = MIN(seconds / table->budget, 1), left = table->left - 3;
    path_rounded_pixels(table->painter,
                        (Aabb){{left, table->y},
                               {left + share * (table->right + 3 - left), table->y + 16 * theme->text_scale}},
                        3);
    painter_fill(table->painter, color_fade(share < 1 ? theme->accent : theme->warning, 0.25));
    g_autofree char *reading = g_strdup_printf(_("%.2f ms"), 1000 * seconds);
    add_row(table, label, reading, bold);
}

static void add_count(Table *table, const char *label, int count)
{
    g_autofree char *reading = g_strdup_printf("%d", count);
    add_row(table, label, reading, false);
}

void draw_performance(const DrawContext *context, double drawing_seconds)
{
    enum {
        OTHER_ROWS = 6
    };
    const WorldParameters *parameters = world_parameters(context->world);
    double text_scale = context->theme->text_scale, right = context->painter->camera.width - INSET;
    Aabb card = {{right - WIDTH * text_scale, INSET},
                 {right, INSET + (STAGE_COUNT + OTHER_ROWS) * ROW_HEIGHT * text_scale + 2 * PADDING - 2}};
    paint_card(context->painter, card);
    Table table = {context->painter, card.low.x + PADDING, right - PADDING, INSET + PADDING,
                   1 / (parameters->rate * parameters->time_scale)};

    WorldCost cost = world_cost(context->world);
    double total = 0;
    for (StepStage part = 0; part < STAGE_COUNT; part++)
        total += cost.seconds[part];
    add_time(&table, C_("cost", "Step"), total, true);
    for (StepStage part = 0; part < STAGE_COUNT; part++)
        add_time(&table, step_stage_label(part), cost.seconds[part], false);
    add_time(&table, C_("cost", "Drawing"), drawing_seconds, true);
    add_count(&table, _("Bodies and particles"), world_live_body_count(context->world));
    add_count(&table, C_("bodies", "Awake"), cost.awake_bodies);
    add_count(&table, _("Nearby pairs"), cost.pairs);
    g_autofree char *memory = g_format_size(cost.bytes);
    add_row(&table, _("Memory"), memory, false);
}
