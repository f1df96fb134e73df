/* Where objects appear in a frame. */
#include "render/extent.h"

#include "render/brush.h"
#include "render/pictures.h"
#include "render/placards.h"

#define MARK_RADIUS 9.0

/* A selection of more objects than this is outlined without a glow, by the direct path. */
#define MOST_GLOWING 200

static const Object *find(const Simulation *simulation, const char *id)
{
    return scene_find(simulation_scene(simulation), id);
}

Pose shown_pose(const Simulation *simulation, const Object *object)
{
    switch (object != NULL ? object->class : OBJECT_WORLD) {
    case OBJECT_BODY:
    case OBJECT_PARTICLE:
        return simulation_pose(simulation, object->id);
    case OBJECT_AREA:
        return pose_compose(simulation_pose(simulation, object->area.follows),
                            pose_make(object->area.parameters.position, object->area.parameters.angle));
    case OBJECT_IMAGE:
        return pose_compose(simulation_pose(simulation, object->image.follows),
                            pose_make(object->image.position, object->image.angle));
    default:
        return POSE_IDENTITY;
    }
}

static Vec2 anchor_of(const Simulation *simulation, const char *id, Vec2 anchor)
{
    return pose_apply(simulation_pose(simulation, id), anchor);
}

void shown_ends(const Simulation *simulation, const Object *object, Vec2 *a, Vec2 *b)
{
    if (object->class == OBJECT_JOINT) {
        *a = anchor_of(simulation, object->joint.a, object->joint.parameters.anchor_a);
        *b = anchor_of(simulation, object->joint.b, object->joint.parameters.anchor_b);
    } else {
        *a = anchor_of(simulation, object->gauge.a, object->gauge.anchor_a);
        *b = anchor_of(simulation, object->gauge.b, object->gauge.anchor_b);
    }
}

void shown_image_corners(const Simulation *simulation, const Object *image, Vec2 corners[4])
{
    g_autoptr(cairo_surface_t) picture = picture_load(simulation_scene(simulation), &image->image);
    double proportion = picture != NULL ? (double)cairo_image_surface_get_width(picture) /
                                              cairo_image_surface_get_height(picture)
                                        : 1;
    Vec2 half = vec2_scale(vec2(proportion * image->image.aspect, 1), image->image.height / 2);
    Pose pose = shown_pose(simulation, image);
    for (int i = 0; i < 4; i++)
        corners[i] = pose_apply(pose, vec2(i == 1 || i == 2 ? half.x : -half.x, i >= 2 ? half.y : -half.y));
}

/* The corners of the line that stands for an object without an area; returns how many. */
static int skeleton_of(const Simulation *simulation, const Object *object, Vec2 points[4])
{
    switch (object->class) {
    case OBJECT_JOINT:
        if (object->joint.parameters.kind != JOINT_PULLEY) {
            shown_ends(simulation, object, &points[0], &points[1]);
            return 2;
        }
        shown_ends(simulation, object, &points[0], &points[3]);
        points[1] = object->joint.parameters.ground_a;
        points[2] = object->joint.parameters.ground_b;
        return 4;
    case OBJECT_RULER:
        shown_ends(simulation, object, &points[0], &points[1]);
        return 2;
    case OBJECT_PROTRACTOR:
        shown_ends(simulation, object, &points[0], &points[2]);
        points[1] = object->gauge.vertex;
        return 3;
    case OBJECT_TRACER:
        points[0] = anchor_of(simulation, object->tracer.follows, object->tracer.anchor);
        return 1;
    case OBJECT_METER:
    case OBJECT_DIAL:
        points[0] = object->class == OBJECT_METER ? object->meter.position : object->dial.position;
        return 1;
    default:
        return 0;
    }
}

/* The objects that a gas or control acts on, which stand for it; NULL for anything else. */
static char **members_of(const Object *object)
{
    return object->class == OBJECT_GAS ? object->gas.ring
                                       : (object->class == OBJECT_CONTROL ? object->control.targets : NULL);
}

Aabb shown_bounds(const Simulation *simulation, const Object *object)
{
    Pose pose = shown_pose(simulation, object);
    Aabb origin = {pose.position, pose.position}, bounds = AABB_EMPTY;
    Vec2 points[4];
    int count = 4;
    switch (object->class) {
    case OBJECT_BODY:
        for (int i = 0; i < object->body.shape_count; i++)
            bounds = aabb_union(bounds, shape_bounds(&object->body.shapes[i].shape, pose));
        return aabb_is_empty(bounds) ? origin : bounds;
    case OBJECT_PARTICLE:
        return aabb_inflate(origin, object->particle.parameters.radius);
    case OBJECT_AREA:
        return shape_bounds(&object->area.parameters.shape, pose);
    case OBJECT_NOTE:
        return note_bounds(&object->note);
    case OBJECT_IMAGE:
        shown_image_corners(simulation, object, points);
        break;
    default:
        count = skeleton_of(simulation, object, points);
    }
    for (int i = 0; i < count; i++)
        bounds = aabb_include(bounds, points[i]);
    for (char **id = members_of(object); id != NULL && *id != NULL; id++)
        if (find(simulation, *id) != NULL)
            bounds = aabb_union(bounds, shown_bounds(simulation, find(simulation, *id)));
    return bounds;
}

/* A meter or dial has its size in pixels, so room is made for it as a usual window would show it. */
static Aabb include_cards(const Scene *scene, Aabb bounds, Aabb region)
{
    Painter usual = {.camera = camera_make(760, 480), .theme.text_scale = 1};
    camera_fit(&usual.camera, bounds);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object->hidden || (object->class != OBJECT_METER && object->class != OBJECT_DIAL))
            continue;
        Vec2 corner = camera_to_world(&usual.camera, placard_pixels(&usual, object).high);
        if (aabb_contains(region, (Aabb){corner, corner}))
            bounds = aabb_include(bounds, corner);
    }
    return bounds;
}

Aabb shown_bounds_near(const Simulation *simulation, Aabb region)
{
    const Scene *scene = simulation_scene(simulation);
    Aabb all = AABB_EMPTY;
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        Aabb bounds =
            object->hidden || members_of(object) != NULL ? AABB_EMPTY : shown_bounds(simulation, object);
        if (isfinite(aabb_size(bounds).x + aabb_size(bounds).y) && aabb_overlaps(bounds, region))
            all = aabb_union(all, bounds);
    }
    return include_cards(scene, all, region);
}

Aabb shown_scene_bounds(const Simulation *simulation)
{
    return shown_bounds_near(simulation, AABB_EVERYWHERE);
}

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
        path_sleeve(painter, points, skeleton_of(simulation, object, points));
    }
    for (char **id = members_of(object); id != NULL && *id != NULL; id++)
        if (find(simulation, *id) != NULL)
            path_object(painter, simulation, find(simulation, *id));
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
    } else if (object->class == OBJECT_JOINT && skeleton_of(simulation, object, ends) == 2) {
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
        const Object *object = find(simulation, *id);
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
