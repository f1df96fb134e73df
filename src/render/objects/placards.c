/* Notes, meters and dials. */
#include "render/objects/placards.h"

#include "render/paint/quantity-text.h"
#include "render/paint/text.h"
#include "simulation/values/value.h"

#define METER_SIZE ((Vec2){150, 50})
#define DIAL_SIZE ((Vec2){200, 50})
#define PADDING 10.0
#define KNOB_RADIUS 7.0

/* The share of a line's height that its font's size is. */
#define FONT_SHARE 0.75

/* Pixels a line at which a note is measured. */
#define REFERENCE_LINE 32.0

/* A note is part of the scene, so it keeps its size in metres under large text too. */
static TextStyle note_style(const Painter *painter, const Note *note)
{
    double scale = painter->camera.scale;
    return (TextStyle){.size = FONT_SHARE * note->text_size * scale / painter->theme.text_scale,
                       .width = note->width * scale};
}

static const char *note_text(const Note *note)
{
    return note->text != NULL && *note->text != '\0' ? note->text : "…";
}

Aabb note_bounds(const Note *note)
{
    Painter painter = {.camera.scale = REFERENCE_LINE / note->text_size, .theme.text_scale = 1};
    Vec2 size = text_bounds(&painter, note_text(note), vec2(0, 0), note_style(&painter, note)).high;
    Vec2 far = vec2_add_scaled(note->position, camera_flip(size), 1 / painter.camera.scale);
    return aabb_include((Aabb){note->position, note->position}, far);
}

static Aabb card_pixels(const Painter *painter, Vec2 position, Vec2 size)
{
    Vec2 corner = painter_pixel(painter, position);
    corner = vec2(round(corner.x), round(corner.y));
    return (Aabb){corner, vec2_add_scaled(corner, size, painter->theme.text_scale)};
}

Aabb placard_pixels(const Painter *painter, const Object *object)
{
    if (object->class == OBJECT_METER)
        return card_pixels(painter, object->meter.position, METER_SIZE);
    if (object->class == OBJECT_DIAL)
        return card_pixels(painter, object->dial.position, DIAL_SIZE);
    if (object->class != OBJECT_NOTE)
        return AABB_EMPTY;
    Aabb bounds = note_bounds(&object->note);
    Vec2 corner = painter_pixel(painter, bounds.low);
    return aabb_include((Aabb){corner, corner}, painter_pixel(painter, bounds.high));
}

Aabb dial_track_pixels(const Painter *painter, const Dial *dial)
{
    Aabb card = card_pixels(painter, dial->position, DIAL_SIZE);
    card.low.y = aabb_center(card).y;
    return card;
}

static void track_ends(const Painter *painter, const Dial *dial, Vec2 *low, Vec2 *high)
{
    Aabb track = dial_track_pixels(painter, dial);
    double y = aabb_center(track).y - 2;
    *low = vec2(track.low.x + PADDING + KNOB_RADIUS / 2, y);
    *high = vec2(track.high.x - PADDING - KNOB_RADIUS / 2, y);
}

double dial_value_at(const Painter *painter, const Dial *dial, Vec2 pixel)
{
    Vec2 low, high;
    track_ends(painter, dial, &low, &high);
    /* A hundred stops give round values between round ends. */
    double stops = round(100 * CLAMP((pixel.x - low.x) / (high.x - low.x), 0, 1));
    return (dial->low * (100 - stops) + dial->high * stops) / 100;
}

/* The text is a dash when the name means nothing in this scene. */
static char *read_value(const Simulation *simulation, const char *name, int digits, double *number)
{
    g_autoptr(Value) value = name != NULL ? value_new(simulation_scene(simulation), name, NULL) : NULL;
    *number = value != NULL ? value_read(value, simulation) : NAN;
    return format_quantity(*number, digits, isnan(*number) ? NULL : value_unit(value));
}

static void paint_name(const Painter *painter, const char *name, Aabb card, double width)
{
    paint_text(painter, name != NULL ? name : "", vec2(card.low.x + PADDING, card.low.y + 6),
               (TextStyle){.color = painter->theme.faint_ink, .size = 11, .width = width, .ellipsize = true});
}

static void paint_meter(const Painter *painter, const Simulation *simulation, const Object *object, Aabb card)
{
    double number, room = aabb_size(card).x - 2 * PADDING;
    g_autofree char *reading = read_value(simulation, object->meter.value, object->meter.digits, &number);
    paint_name(painter, object->meter.value, card, room);
    TextStyle style = {.align = ALIGN_BOTTOM_RIGHT,
                       .color = theme_object_color(&painter->theme, object),
                       .size = 18,
                       .bold = true};
    style.size *= MIN(1, room / aabb_size(text_bounds(painter, reading, vec2(0, 0), style)).x);
    paint_text(painter, reading, vec2(card.high.x - PADDING, card.high.y - 5), style);
}

static void paint_dial(const Painter *painter, const Simulation *simulation, const Object *object, Aabb card)
{
    const Dial *dial = &object->dial;
    double number;
    g_autofree char *reading = read_value(simulation, dial->value, 3, &number);
    Aabb used = paint_text(painter, reading, vec2(card.high.x - PADDING, card.low.y + 5),
                           (TextStyle){.align = ALIGN_TOP_RIGHT, .bold = true});
    paint_name(painter, dial->value, card, MAX(used.low.x - card.low.x - PADDING - 6, 1));

    Vec2 low, high;
    track_ends(painter, dial, &low, &high);
    paint_line(painter, low, high, (Pen){color_fade(painter->theme.ink, 0.2), 4});
    double share = (number - dial->low) / (dial->high - dial->low);
    if (isnan(share))
        return;
    Vec2 knob = vec2_lerp(low, high, CLAMP(share, 0, 1));
    Color color = theme_object_color(&painter->theme, object);
    paint_line(painter, low, knob, (Pen){color, 4});
    paint_ring(painter, knob, KNOB_RADIUS, color_from_rgb(0xffffff), (Pen){color, 1.5});
}

void paint_placard(const Painter *painter, const Simulation *simulation, const Object *object)
{
    if (object->class == OBJECT_NOTE) {
        TextStyle style = note_style(painter, &object->note);
        style.color = theme_object_color(&painter->theme, object);
        if (style.size > 1 && style.size < 1e4)
            paint_text(painter, note_text(&object->note), painter_pixel(painter, object->note.position),
                       style);
        return;
    }
    Aabb card = placard_pixels(painter, object);
    if (!painter_sees(painter, card.low, aabb_size(card).x))
        return;
    paint_card(painter, card);
    (object->class == OBJECT_METER ? paint_meter : paint_dial)(painter, simulation, object, card);
}
