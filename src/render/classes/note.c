/* Notes: text whose size is in metres. */
#include "render/classes/note.h"

#include "render/objects/draw-context.h"
#include "render/paint/quantity-text.h"
#include "render/paint/text.h"
#include "scene/watched.h"
#include "simulation/watch/observable.h"

enum {
    LIVE_DIGITS = 4,
};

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

static const char *written_text(const Note *note)
{
    return note->text != NULL && *note->text != '\0' ? note->text : "…";
}

char *note_dup_text(const Note *note, const Simulation *simulation)
{
    const char *text = written_text(note);
    GString *shown = g_string_new(NULL);
    int copied = 0;
    for (TextSpan field = {0}; note->live && text_next_field(text, &field);) {
        g_autofree char *formula = g_strndup(text + field.start, field.end - field.start);
        g_autoptr(Observable) value = observable_new(simulation_scene(simulation), formula, NULL);
        if (value == NULL)
            continue;
        double number = observable_read(value, simulation);
        g_autofree char *reading =
            format_quantity(number, LIVE_DIGITS, isnan(number) ? NULL : observable_unit(value));
        g_string_append(g_string_append_len(shown, text + copied, field.start - 1 - copied), reading);
        copied = field.end + 1;
    }
    return g_string_free(g_string_append(shown, text + copied), FALSE);
}

static Aabb measure(const Note *note, const char *text)
{
    Painter painter = {.camera.scale = REFERENCE_LINE / note->text_size, .theme.text_scale = 1};
    Vec2 size = text_bounds(&painter, text, vec2(0, 0), note_style(&painter, note)).high;
    Vec2 far = vec2_add_scaled(note->position, camera_flip(size), 1 / painter.camera.scale);
    return aabb_include((Aabb){note->position, note->position}, far);
}

Aabb note_bounds(const Note *note, const Simulation *simulation)
{
    g_autofree char *text = note_dup_text(note, simulation);
    return measure(note, text);
}

static Aabb shown_note_bounds(const Simulation *simulation, const Object *object)
{
    return note_bounds(&object->note, simulation);
}

static void path_note(const Painter *painter, const Simulation *simulation, const Object *object)
{
    path_box(painter, aabb_inflate(note_bounds(&object->note, simulation), 3 / painter->camera.scale));
}

static void prepare_note(Figure *figure, GArray *scratch)
{
    figure->bounds = measure(&figure->object->note, written_text(&figure->object->note));
}

static void draw_note(const DrawContext *context, const Figure *figure)
{
    const Note *note = &figure->object->note;
    TextStyle style = note_style(context->painter, note);
    style.color = figure->color;
    /* A live note's size changes with its numbers. */
    if ((!note->live && !aabb_overlaps(context->view, figure->bounds)) || style.size <= 1 ||
        style.size >= 1e4)
        return;
    g_autofree char *text = note_dup_text(note, context->simulation);
    paint_text(context->painter, text, context_pixel(context, note->position), style);
}

const ClassAppearance note_appearance = {
    .bounds = shown_note_bounds,
    .path = path_note,
    .prepare = prepare_note,
    .draw[LEVEL_NOTES] = draw_note,
};
