/* Meters: a card with one value. */
#include "render/objects/draw-context.h"
#include "render/objects/highlight.h"
#include "render/paint/text.h"

static void paint_meter(const Painter *painter, const Simulation *simulation, const Object *object, Aabb card)
{
    double number, room = aabb_size(card).x - 2 * CARD_PADDING;
    g_autofree char *reading =
        card_read_value(simulation, object->meter.value, object->meter.digits, &number);
    card_paint_name(painter, object->meter.value, card, room);
    TextStyle style = {.align = ALIGN_BOTTOM_RIGHT,
                       .color = object_color(&painter->theme, object),
                       .size = 18,
                       .bold = true};
    style.size *= MIN(1, room / aabb_size(text_bounds(painter, reading, vec2(0, 0), style)).x);
    paint_text(painter, reading, vec2(card.high.x - CARD_PADDING, card.high.y - 5), style);
}

static void draw_meter(const DrawContext *context, const Figure *figure)
{
    card_draw(context->cards, context->painter, context->simulation, figure->object, paint_meter);
}

static Card meter_card(const Object *object)
{
    return (Card){object->meter.position, {150, 50}};
}

const ClassAppearance meter_appearance = {
    .skeleton = card_skeleton,
    .card = meter_card,
    .path = path_card,
    .draw[LEVEL_CARDS] = draw_meter,
};
