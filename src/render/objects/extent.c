/* Where objects appear in a frame. */
#include "render/objects/extent.h"

#include "render/objects/placards.h"
#include "render/paint/pictures.h"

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

int shown_skeleton(const Simulation *simulation, const Object *object, Vec2 points[4])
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

char **shown_members(const Object *object)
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
        count = shown_skeleton(simulation, object, points);
    }
    for (int i = 0; i < count; i++)
        bounds = aabb_include(bounds, points[i]);
    for (char **id = shown_members(object); id != NULL && *id != NULL; id++)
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
            object->hidden || shown_members(object) != NULL ? AABB_EMPTY : shown_bounds(simulation, object);
        if (isfinite(aabb_size(bounds).x + aabb_size(bounds).y) && aabb_overlaps(bounds, region))
            all = aabb_union(all, bounds);
    }
    return include_cards(scene, all, region);
}

Aabb shown_scene_bounds(const Simulation *simulation)
{
    return shown_bounds_near(simulation, AABB_EVERYWHERE);
}
