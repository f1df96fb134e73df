/* Dials: a card with a slider. */
#include "render/classes/dial.h"

#include "render/objects/draw-context.h"
#include "render/objects/extent.h"
#include "render/objects/highlight.h"
#include "render/paint/text.h"

#define KNOB_RADIUS 7.0

static Aabb track_of(Aabb card)
{
    card.low.y = aabb_center(card).y;
    return card;
}

Aabb dial_track_pixels(const Painter *painter, const Simulation *simulation, const Object *dial)
{
    return track_of(shown_pixels(painter, simulation, dial));
}

static void track_ends(Aabb track, Vec2 *low, Vec2 *high)
{
    double y = aabb_center(track).y - 2;
    *low = vec2(track.low.x + CARD_PADDING + KNOB_RADIUS / 2, y);
    *high = vec2(track.high.x - CARD_PADDING - KNOB_RADIUS / 2, y);
}

double dial_value_at(const Painter *painter, const Simulation *simulation, const Object *dial, Vec2 pixel)
{
    Vec2 low, high;
    track_ends(dial_track_pixels(painter, simulation, dial), &low, &high);
    /* A hundred stops give round values between round ends. */
    double stops = round(100 * CLAMP((pixel.x - low.x) / (high.x - low.x), 0, 1));
    return (dial->dial.low * (100 - stops) + dial->dial.high * stops) / 100;
}

static void paint_dial(const Painter *painter, const Simulation *simulation, const Object *object, Aabb card)
{
    const Dial *dial = &object->dial;
    double number;
    g_autofree char *reading = card_read_value(simulation, dial->value, 3, &number);
    Aabb used = paint_text(painter, reading, vec2(card.high.x - CARD_PADDING, card.low.y + 5),
                           (TextStyle){.align = ALIGN_TOP_RIGHT, .bold = true});
    card_paint_name(painter, dial->value, card, MAX(used.low.x - card.low.x - CARD_PADDING - 6, 1));

    Vec2 low, high;
    track_ends(track_of(card), &low, &high);
    paint_line(painter, low, high, (Pen){color_fade(painter->theme.ink, 0.2), 4});
    double share = (number - dial->low) / (dial->high - dial->low);
    if (isnan(share))
        return;
    Vec2 knob = vec2_lerp(low, high, CLAMP(share, 0, 1));
    Color color = object_color(&painter->theme, object);
    paint_line(painter, low, knob, (Pen){color, 4});
    paint_ring(painter, knob, KNOB_RADIUS, color_from_rgb(0xffffff), (Pen){color, 1.5});
}

static void draw_dial(const DrawContext *context, const Figure *figure)
{
    card_draw(context->cards, context->painter, context->simulation, figure->object, paint_dial);
}

static Card dial_card(const Object *object)
{
    return (Card){object->dial.position, {200, 50}};
}

static Color dial_color(const Theme *theme, const Object *object)
{
    return theme->accent;
}

const ClassAppearance dial_appearance = {
    .color = dial_color,
    .skeleton = card_skeleton,
    .card = dial_card,
    .path = path_card,
    .draw[LEVEL_CARDS] = draw_dial,
};
