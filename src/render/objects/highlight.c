/* Outlines of hovered and selected objects. */
#include "render/objects/highlight.h"

#include "render/objects/appearance.h"
#include "render/objects/extent.h"
#include "render/paint/brush.h"

#define MARK_RADIUS 9.0

/* A selection of more objects than this is outlined without a glow, by the direct path. */
#define MOST_GLOWING 200

void path_sleeve(const Painter *painter, const Vec2 *points, int count)
{
    double pixel = 1 / painter->camera.scale;
    if (count == 1 || (count == 2 && vec2_distance(points[0], points[1]) < 3 * pixel)) {
        path_circle(painter, points[count - 1], MARK_RADIUS * pixel);
        return;
    }
    for (int i = 0; i + 1 < count; i++)
        path_convex(painter, &(Convex){.points = &points[i], .count = 2, .radius = 4 * pixel}, POSE_IDENTITY);
}

void path_object(const Painter *painter, const Simulation *simulation, const Object *object)
{
    const ClassAppearance *appearance = class_appearance(object->class);
    Vec2 points[4];
    if (appearance->path != NULL)
        appearance->path(painter, simulation, object);
    else
        path_sleeve(painter, points, shown_skeleton(simulation, object, points));
    for (char **id = shown_members(object); id != NULL && *id != NULL; id++) {
        const Object *member = scene_find(simulation_scene(simulation), *id);
        if (member != NULL)
            path_object(painter, simulation, member);
    }
}

void path_card(const Painter *painter, const Simulation *simulation, const Object *object)
{
    Aabb card = shown_pixels(painter, simulation, object);
    if (painter_sees(painter, card.low, 1000))
        path_rounded_pixels(painter, card, 6);
}

static bool outline_quickly(const Brush *brush, const Simulation *simulation, const Object *object, Pen pen,
                            GArray *scratch)
{
    const ClassAppearance *appearance = class_appearance(object->class);
    return appearance->outline_quickly != NULL &&
           appearance->outline_quickly(brush, simulation, object, pen, scratch);
}

void paint_highlight(const Painter *painter, const Simulation *simulation, const char *const *ids,
                     Highlight highlight)
{
    bool selected = highlight == HIGHLIGHT_SELECTED;
    bool many = ids != NULL && g_strv_length((char **)ids) > MOST_GLOWING;
    Pen pen = {painter->theme.accent, selected && !many ? 2 : 1.25};
    g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(Vec2));
    g_auto(Overdraw) overdraw = {&painter->camera};
    Brush brush = brush_begin(painter);
    brush.overdraw = &overdraw;
    for (const char *const *id = ids; id != NULL && *id != NULL; id++) {
        const Object *object = scene_find(simulation_scene(simulation), *id);
        if (object == NULL || (many && outline_quickly(&brush, simulation, object, pen, outline)))
            continue;
        if (!many) {
            path_object(painter, simulation, object);
            painter_stroke(painter, (Pen){color_fade(pen.color, selected ? 0.28 : 0.2), selected ? 7 : 5});
        }
        path_object(painter, simulation, object);
        painter_stroke(painter, pen);
    }
    brush_end(&brush);
}
