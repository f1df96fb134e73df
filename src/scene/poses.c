/* Where things are in a scene as authored, and the defaults that follow from that. */
#include "scene/poses.h"

#include "geometry/outline.h"
#include "scene/cell.h"

static Kinematics start_of(const Scene *scene, const char *id)
{
    const Object *object = scene_find(scene, id);
    const Kinematics *start = object ? object_start(object) : NULL;
    return start ? *start : (Kinematics){0};
}

Pose scene_pose_of(const Scene *scene, const char *id)
{
    Kinematics start = start_of(scene, id);
    return pose_make(start.position, start.angle);
}

Vec2 scene_anchor(const Scene *scene, const char *id, Vec2 anchor)
{
    return pose_apply(scene_pose_of(scene, id), anchor);
}

double scene_joint_span(const Scene *scene, const Joint *joint)
{
    const JointParameters *parameters = &joint->parameters;
    Vec2 a = scene_anchor(scene, joint->a, parameters->anchor_a);
    Vec2 b = scene_anchor(scene, joint->b, parameters->anchor_b);
    if (parameters->kind != JOINT_PULLEY)
        return vec2_distance(a, b);
    return vec2_distance(a, parameters->ground_a) +
           parameters->ratio * vec2_distance(b, parameters->ground_b);
}

static double relative_angle(const Joint *joint, const Scene *scene)
{
    return start_of(scene, joint->b).angle - start_of(scene, joint->a).angle;
}

/* One side of a gear: a body's angle, a hinge's angle or a slider's travel. */
static double gear_coordinate(const Scene *scene, const char *body, const char *joint_id)
{
    const Object *geared = scene_find(scene, joint_id);
    if (!geared || geared->class != OBJECT_JOINT)
        return start_of(scene, body).angle;

    const Joint *joint = &geared->joint;
    const JointParameters *parameters = &joint->parameters;
    if (parameters->kind == JOINT_HINGE)
        return parameters->reference_angle.given
                   ? relative_angle(joint, scene) - parameters->reference_angle.value
                   : 0;
    Vec2 b =
        pose_unapply(scene_pose_of(scene, joint->a), scene_anchor(scene, joint->b, parameters->anchor_b));
    return vec2_dot(vec2_sub(b, parameters->anchor_a), vec2_unit_or(parameters->axis, vec2(1, 0)));
}

static double present_angle(const Joint *joint, const Scene *scene)
{
    if (joint->parameters.kind != JOINT_GEAR)
        return relative_angle(joint, scene);
    return gear_coordinate(scene, joint->a, joint->joint_a) +
           joint->parameters.ratio * gear_coordinate(scene, joint->b, joint->joint_b);
}

static double present_area(const Gas *gas, const Scene *scene)
{
    int count = g_strv_length(gas->ring);
    g_autofree Vec2 *points = g_new(Vec2, count);
    for (int i = 0; i < count; i++)
        points[i] = start_of(scene, gas->ring[i]).position;
    return fabs(outline_signed_area(points, count));
}

/* No type has more than one such row. */
static const Property *unresolved_row(const Object *object)
{
    if (object->class != OBJECT_JOINT && object->class != OBJECT_GAS)
        return NULL;
    for (PropertyList row = object_properties(object); *row; row++)
        if ((*row)->flags & PROPERTY_POSED && property_is_default(*row, object, 0))
            return *row;
    return NULL;
}

void object_resolve(Object *object, const Scene *scene)
{
    const Property *row = unresolved_row(object);
    if (!row)
        return;
    double value = object->class == OBJECT_GAS       ? present_area(&object->gas, scene)
                   : g_str_equal(row->key, "length") ? scene_joint_span(scene, &object->joint)
                                                     : present_angle(&object->joint, scene);
    cell_store(row, object, 0, (Cell){.optional = {true, {value}}});
}

void scene_resolve_slot(Scene *scene, SceneSlot slot)
{
    const Object *object = scene_object_in(scene, slot);
    if (object && unresolved_row(object))
        object_resolve(scene_alter(scene, object->id), scene);
}

void scene_resolve(Scene *scene)
{
    for (int i = 0; i < scene_count(scene); i++)
        scene_resolve_slot(scene, scene_slot_at(scene, i));
}
