/* Outlines of hovered and selected objects. */
#include "render/objects/highlight.h"

#include "render/objects/extent.h"
#include "render/objects/placards.h"
#include "render/paint/brush.h"

#define MARK_RADIUS 9.0

/* A selection of more objects than this is outlined without a glow, by the direct path. */
#define MOST_GLOWING 200

/* A sleeve around each stretch of the line, or a ring when it is all but a point. */
static void path_sleeve(const Painter *painter, const Vec2 *points, int count)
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
    Pose pose = shown_pose(simulation, object);
    Vec2 points[4];
    switch (object->class) {
    case OBJECT_BODY:
        for (int i = 0; i < object->body.shape_count; i++)
            path_shape(painter, &object->body.shapes[i].shape, pose);
        if (object->body.shape_count == 0)
            path_sleeve(painter, &pose.position, 1);
        break;
    case OBJECT_PARTICLE:
        path_circle(painter, pose.position,
                    MAX(object->particle.parameters.radius, 3 / painter->camera.scale));
        break;
    case OBJECT_AREA:
        path_shape(painter, &object->area.parameters.shape, pose);
        break;
    case OBJECT_IMAGE:
        shown_image_corners(simulation, object, points);
        path_polygon(painter, points, 4, POSE_IDENTITY);
        break;
    case OBJECT_NOTE:
        path_box(painter, aabb_inflate(note_bounds(&object->note), 3 / painter->camera.scale));
        break;
    case OBJECT_METER:
    case OBJECT_DIAL:
        if (painter_sees(painter, placard_pixels(painter, object).low, 1000))
            path_rounded_pixels(painter, placard_pixels(painter, object), 6);
        break;
    default:
        path_sleeve(painter, points, shown_skeleton(simulation, object, points));
    }
    for (char **id = shown_members(object); id != NULL && *id != NULL; id++) {
        const Object *member = scene_find(simulation_scene(simulation), *id);
        if (member != NULL)
            path_object(painter, simulation, member);
    }
}

/* False for an object that the brush cannot outline. */
static bool brush_object(const Brush *brush, const Simulation *simulation, const Object *object, Pen pen,
                         GArray *outline)
{
    const Painter *painter = brush->painter;
    Color tint = color_fade(pen.color, 0.2);
    Pose pose = shown_pose(simulation, object);
    Vec2 ends[4];
    if (object->class == OBJECT_PARTICLE) {
        brush_disc(brush, painter_pixel(painter, pose.position),
                   object->particle.parameters.radius * painter->camera.scale, tint, pen);
    } else if (object->class == OBJECT_JOINT && shown_skeleton(simulation, object, ends) == 2) {
        brush_line(brush, painter_pixel(painter, ends[0]), painter_pixel(painter, ends[1]),
                   (Pen){pen.color, 2});
    } else if (object->class == OBJECT_BODY && object->body.shape_count == 1 &&
               object->body.shapes[0].shape.kind != SHAPE_POLYGON &&
               object->body.shapes[0].shape.kind != SHAPE_SURFACE) {
        const Shape *shape = &object->body.shapes[0].shape;
        g_array_set_size(outline, 0);
        shape_append_outline(shape, outline);
        brush_convex(brush, &(Convex){(Vec2 *)outline->data, NULL, (int)outline->len, shape_rounding(shape)},
                     pose, tint, pen);
    } else {
        return false;
    }
    return true;
}

void paint_highlight(const Painter *painter, const Simulation *simulation, const char *const *ids,
                     Highlight highlight)
{
    bool selected = highlight == HIGHLIGHT_SELECTED;
    bool many = ids != NULL && g_strv_length((char **)ids) > MOST_GLOWING;
    Pen pen = {painter->theme.accent, selected && !many ? 2 : 1.25};
    g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(Vec2));
    Brush brush = brush_begin(painter);
    for (const char *const *id = ids; id != NULL && *id != NULL; id++) {
        const Object *object = scene_find(simulation_scene(simulation), *id);
        if (object == NULL || (many && brush_object(&brush, simulation, object, pen, outline)))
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
