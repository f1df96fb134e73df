/* Notes: text whose size is in metres. */
#include "render/classes/note.h"

#include "render/objects/draw-context.h"
#include "render/paint/text.h"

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

static Aabb shown_note_bounds(const Simulation *simulation, const Object *object)
{
    return note_bounds(&object->note);
}

static void path_note(const Painter *painter, const Simulation *simulation, const Object *object)
{
    path_box(painter, aabb_inflate(note_bounds(&object->note), 3 / painter->camera.scale));
}

static void prepare_note(Figure *figure, GArray *scratch)
{
    figure->bounds = note_bounds(&figure->object->note);
}

static void draw_note(const DrawContext *context, const Figure *figure)
{
    const Note *note = &figure->object->note;
    TextStyle style = note_style(context->painter, note);
    style.color = figure->color;
    if (aabb_overlaps(context->view, figure->bounds) && style.size > 1 && style.size < 1e4)
        paint_text(context->painter, note_text(note), context_pixel(context, note->position), style);
}

const ClassAppearance note_appearance = {
    .bounds = shown_note_bounds,
    .path = path_note,
    .prepare = prepare_note,
    .draw[LEVEL_NOTES] = draw_note,
};
