/* Thrusters, movers and drives in the editor. */
#include "render/classes/control.h"
#include "editor/classes/joint-transform.h"
#include "editor/document/objects.h"
#include "editor/operations/build.h"
#include "editor/operations/probe.h"
#include "editor/tools/arrow-handle.h"
#include "render/objects/extent.h"
#include "render/paint/quantity-text.h"

static PickRank rank(const Probe *probe, const Object *object, int index)
{
    const Control *control = &object->control;
    PickRank best = RANK_NONE;
    for (GStrv id = control->targets; control->parameters.kind == CONTROL_THRUSTER && *id; id++) {
        BodyIndex body = simulation_find_body(probe->frame, *id);
        if (body != NO_BODY &&
            vec2_distance(thruster_mark_pixel(&probe->measurer, probe->frame, control, body), probe->pixel) <=
                PROBE_REACH_PIXELS)
            best = MAX(best, probe_rank_mark(probe, object, *id));
    }
    return best;
}

/* The arrow */

static bool has_arrow(const Object *object)
{
    return object->control.parameters.kind != CONTROL_DRIVE && !object->control.along;
}

static Vec2 read_arrow(const Object *object)
{
    const ControlParameters *control = &object->control.parameters;
    return control->kind == CONTROL_MOVER
               ? control->velocity
               : vec2_scale(vec2_unit_or(control->direction, vec2(0, 1)), control->force);
}

static void drag_arrow(const Handle *handle, HandleDrag *drag)
{
    Object *object = handle_drag_object(drag, OBJECT_CONTROL);
    if (!object || !has_arrow(object))
        return;
    ControlParameters *control = &object->control.parameters;
    if (control->kind == CONTROL_MOVER) {
        arrow_drag_row(handle, drag, "velocity");
        return;
    }
    Vec2 force = handle_arrow_value(handle, drag->tool);
    control->force = vec2_length(force);
    control->direction = vec2_unit_or(force, control->direction);
    drag->readout = format_quantity(control->force, 3, "N");
}

static void add_handles(const Tool *tool, const Object *object, GArray *handles)
{
    const Object *target = tool_find(tool, object->control.targets[0]);
    if (!target || !has_arrow(object))
        return;
    Pose base = {center_of(tool_frame(tool), target), {1, 0}};
    if (object->control.parameters.body_frame)
        base.rotation = shown_pose(tool_frame(tool), target).rotation;
    handles_add_arrow(tool, object, base, read_arrow, drag_arrow, handles);
}

/* Following its targets */

/* The box stays upright, so a turn only carries its centre. */
static Aabb transform_box(const Transform *transform, Aabb box)
{
    Vec2 center = transform_point(transform, aabb_center(box));
    Vec2 half =
        vec2(0.5 * aabb_size(box).x * transform->scale.x, 0.5 * aabb_size(box).y * transform->scale.y);
    return aabb_between(vec2_sub(center, half), vec2_add(center, half));
}

static void adapt(const TransformJob *job, Object *object)
{
    ControlParameters *control = &object->control.parameters;
    switch (control->kind) {
    case CONTROL_THRUSTER:
        control->direction = job_mirror_vector(job, control->direction);
        control->anchor = job_scale_point(job, control->anchor);
        control->torque = job_mirror_angle(job, control->torque);
        break;
    case CONTROL_MOVER:
        control->velocity = job_mirror_vector(job, control->velocity);
        if (control->bounds.given && (job->mirrors || job_moves(job, object->id)))
            control->bounds.value = transform_box(job->transform, control->bounds.value);
        break;
    case CONTROL_DRIVE:
        control->motor_speed = job_mirror_angle(job, control->motor_speed);
        break;
    }
}

static bool affects_target(const TransformJob *job, const Object *object, const char *target)
{
    return object->control.parameters.kind == CONTROL_DRIVE
               ? joint_is_reversed(job, scene_find(job->before, target))
               : job_moves(job, target);
}

static void set_targets(Object *object, const Selection *targets)
{
    build_set(object, "targets", g_variant_new_strv(selection_ids(targets), -1));
}

/* A control has one direction for all its targets, so a mirror that takes only some splits it in two. */
static void follow(const TransformJob *job, const Object *object)
{
    if (!job->mirrors && !job->resizes && !job_moves(job, object->id))
        return;
    g_autoptr(Selection) affected = selection_new(NULL);
    g_autoptr(Selection) others = selection_new(NULL);
    for (GStrv id = object->control.targets; *id; id++)
        selection_add(affects_target(job, object, *id) ? affected : others, *id);
    g_autoptr(Object) adapted = object_copy(object);
    adapt(job, adapted);
    if (selection_count(affected) == 0 || object_equal(adapted, object))
        return;
    if (selection_count(others) == 0) {
        scene_replace(job->draft, g_steal_pointer(&adapted));
    } else if (job->mirrors) {
        g_autofree char *id = scene_unique_id(job->draft, object->id);
        object_set_id(adapted, id);
        set_targets(adapted, affected);
        scene_add(job->draft, g_steal_pointer(&adapted));
        set_targets(scene_alter(job->draft, object->id), others);
    }
}

const ClassBehavior control_behavior = {
    .placement = PLACEMENT_NONE,
    .rank = rank,
    .add_handles = add_handles,
    .follow = follow,
};
