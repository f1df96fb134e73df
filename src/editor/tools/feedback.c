/* The marks that tools draw over the scene. */
#include "config.h"

#include "editor/tools/feedback.h"

#include "editor/document/folders.h"
#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "editor/operations/pick.h"
#include "render/objects/highlight.h"
#include "render/paint/quantity-text.h"
#include "render/paint/text.h"

#include <glib/gi18n-lib.h>

Pen accent_pen(const Painter *painter, LineStyle style)
{
    return (Pen){painter->theme.accent, 1.5, style};
}

void paint_world_line(const Painter *painter, Vec2 from, Vec2 to, Pen pen)
{
    path_segment(painter, from, to);
    painter_stroke(painter, pen);
}

void paint_world_arrow(const Painter *painter, Vec2 from, Vec2 to, Pen pen)
{
    paint_arrow(painter, painter_pixel(painter, from), painter_pixel(painter, to), pen);
}

static void path_knob(const Painter *painter, Vec2 pixel, KnobLook look, double radius)
{
    cairo_new_sub_path(painter->cr);
    if (look == KNOB_ROUND)
        cairo_arc(painter->cr, pixel.x, pixel.y, 1.15 * radius, 0, 2 * G_PI);
    else
        cairo_rectangle(painter->cr, pixel.x - radius, pixel.y - radius, 2 * radius, 2 * radius);
}

static void ink_knob(const Painter *painter, bool active)
{
    painter_fill_and_stroke(painter, active ? painter->theme.accent : painter->theme.background,
                            (Pen){active ? painter->theme.ink : painter->theme.accent, 1.5});
}

void paint_knob(const Painter *painter, Vec2 point, KnobLook look, bool active)
{
    Vec2 pixel = painter_pixel(painter, point);
    if (!painter_sees(painter, pixel, 8))
        return;
    path_knob(painter, pixel, look, active ? 4.5 : 3.5);
    ink_knob(painter, active);
}

void paint_arrow_knob(const Painter *painter, Vec2 base, Vec2 point, bool active)
{
    if (!painter_sees(painter, painter_pixel(painter, point), 8))
        return;
    double size = (active ? 7 : 6) / painter->camera.scale;
    Vec2 along = vec2_unit_or(vec2_sub(point, base), vec2(1, 0));
    Vec2 corners[] = {{size, 0}, {-size, 0.85 * size}, {-0.55 * size, 0}, {-size, -0.85 * size}};
    path_polygon(painter, corners, G_N_ELEMENTS(corners), (Pose){point, {along.x, along.y}});
    ink_knob(painter, active);
}

void paint_preview(const Painter *painter)
{
    painter_fill_and_stroke(painter, color_fade(painter->theme.accent, 0.18),
                            accent_pen(painter, LINE_SOLID));
}

static void paint_label(const Painter *painter, Vec2 point, const char *text, Color color)
{
    Vec2 pixel = vec2_add(painter_pixel(painter, point), vec2(18, 20));
    if (painter_sees(painter, pixel, 100))
        paint_text(painter, text, pixel,
                   (TextStyle){.color = color, .width = 320, .ellipsize = true, .backing = BACKING_CARD});
}

void paint_readout(const Painter *painter, Vec2 pointer, const char *text)
{
    paint_label(painter, pointer, text, painter->theme.ink);
}

void paint_refusal(const Painter *painter, Vec2 point, const char *reason)
{
    Vec2 pixel = painter_pixel(painter, point);
    Pen pen = {painter->theme.warning, 2.5};
    paint_line(painter, vec2_add(pixel, vec2(-6, -6)), vec2_add(pixel, vec2(6, 6)), pen);
    paint_line(painter, vec2_add(pixel, vec2(-6, 6)), vec2_add(pixel, vec2(6, -6)), pen);
    paint_label(painter, point, reason, painter->theme.warning);
}

/* A link between two selected things is left bare: outlining a whole soft body would hide its strain. */
void paint_selection(const Painter *painter, const Simulation *frame, CaromDocument *document)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(Selection) all =
        selection_with_contents(simulation_scene(frame), carom_document_get_selection(document));
    for (const char *const *id = selection_ids(all); *id; id++) {
        const Object *object = scene_find(simulation_scene(frame), *id);
        if (!object_is_link(object) || !selection_has(all, object->joint.a) ||
            !selection_has(all, object->joint.b))
            g_ptr_array_add(ids, (gpointer)*id);
    }
    paint_highlight(painter, frame, (const char *const *)ids->pdata, HIGHLIGHT_SELECTED);
}

void paint_snap(const Painter *painter, Snap snap)
{
    Vec2 pixel = painter_pixel(painter, snap.point);
    if (snap.kind == SNAPPED_NOWHERE || !painter_sees(painter, pixel, 8))
        return;
    paint_dot(painter, pixel, 2, painter->theme.accent);
    if (snap.kind == SNAPPED_TO_GRID)
        return;
    path_knob(painter, pixel, snap.kind == SNAPPED_TO_CENTER ? KNOB_ROUND : KNOB_SQUARE, 6);
    painter_stroke(painter, accent_pen(painter, LINE_SOLID));
}

void paint_hover_label(const Painter *painter, const Simulation *frame, const Object *object, Vec2 pointer,
                       bool with_vertex)
{
    Vertex vertex = with_vertex ? pick_vertex(frame, object, pointer) : (Vertex){.shape = -1};
    if (vertex.shape < 0) {
        paint_readout(painter, pointer, object->id);
        return;
    }
    paint_knob(painter, vertex.point, KNOB_SQUARE, true);
    g_autofree char *text =
        object_shape_count(object) > 1
            ? g_strdup_printf(_("%s, shape %d, vertex %d"), object->id, vertex.shape, vertex.index)
            : g_strdup_printf(_("%s, vertex %d"), object->id, vertex.index);
    paint_readout(painter, pointer, text);
}

char *describe_size(Vec2 size)
{
    g_autofree char *width = format_length(size.x);
    g_autofree char *height = format_length(size.y);
    return g_strdup_printf("%s × %s", width, height);
}

char *describe_angle(double angle)
{
    g_autofree char *degrees = format_quantity(round_to_resolution(angle * 180 / G_PI, 0.1), 4, NULL);
    return g_strconcat(degrees, "°", NULL);
}

char *describe_span(Vec2 span)
{
    g_autofree char *length = format_length(vec2_length(span));
    g_autofree char *angle = describe_angle(vec2_angle(span));
    return g_strdup_printf("%s · %s", length, angle);
}
