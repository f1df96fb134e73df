/* The knobs for the parts of one object: a joint's anchors, axis and limits, an area's field, a control's
 * push, and a gauge's ends. */
#include "config.h"

#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "editor/operations/build.h"
#include "editor/operations/pick.h"
#include "editor/tools/handles.h"
#include "render/objects/extent.h"
#include "render/paint/quantity-text.h"
#include "scene/poses.h"

#include <glib/gi18n-lib.h>

enum {
    ARM_PIXELS = 48,
    ARROW_PIXELS = 70,
};

static Vec2 snapped_pointer(HandleDrag *drag)
{
    Tool *tool = drag->tool;
    tool->to = snap_point(tool->document, tool->pointer.point, tool_snap_targets(tool));
    return tool->to.point;
}

/* NULL if the selection has changed under the drag. */
static Object *dragged(const HandleDrag *drag, ObjectClass class)
{
    return drag->only && drag->only->class == class ? drag->only : NULL;
}

/* Joints */

static void refit(HandleDrag *drag, Object *object)
{
    JointParameters *parameters = &object->joint.parameters;
    if (parameters->kind != JOINT_SPRING)
        parameters->length = (OptionalNumber){0};
    object_resolve(object, drag->draft);
    if (parameters->length.given)
        drag->readout = format_length(parameters->length.value);
}

static void drag_anchor(const Handle *handle, HandleDrag *drag)
{
    Object *object = dragged(drag, OBJECT_JOINT);
    if (!object)
        return;
    Joint *joint = &object->joint;
    Vec2 point = snapped_pointer(drag);
    bool pin = joint_is_pin(joint->parameters.kind);
    if (pin || handle->end == 0)
        joint->parameters.anchor_a = pose_unapply(scene_pose_of(drag->draft, joint->a), point);
    if (pin || handle->end == 1)
        joint->parameters.anchor_b = pose_unapply(scene_pose_of(drag->draft, joint->b), point);
    refit(drag, object);
}

static void drag_pulley(const Handle *handle, HandleDrag *drag)
{
    Object *object = dragged(drag, OBJECT_JOINT);
    if (!object)
        return;
    JointParameters *parameters = &object->joint.parameters;
    *(handle->end == 0 ? &parameters->ground_a : &parameters->ground_b) = snapped_pointer(drag);
    refit(drag, object);
}

static void drag_axis(const Handle *handle, HandleDrag *drag)
{
    Object *object = dragged(drag, OBJECT_JOINT);
    Vec2 direction = vec2_sub(drag->tool->pointer.point, handle->base.position);
    if (tool_holds(drag->tool, MODIFIER_SHIFT))
        direction = snap_direction(direction);
    if (object)
        object->joint.parameters.axis =
            rotation_unapply(handle->base.rotation, vec2_unit_or(direction, vec2(1, 0)));
    drag->readout = describe_angle(vec2_angle(direction));
}

/* For a joint without limits, where its knobs wait. */
static OptionalRange limits_or_suggestion(const Tool *tool, const JointParameters *joint)
{
    double reach = joint->kind == JOINT_HINGE
                       ? G_PI_4
                       : round_to_resolution(tool_pixels(tool, 32), tool_pixels(tool, 1));
    return joint->limits.given ? joint->limits : (OptionalRange){true, -reach, reach};
}

static void drag_limit(const Handle *handle, HandleDrag *drag)
{
    Object *object = dragged(drag, OBJECT_JOINT);
    if (!object)
        return;
    JointParameters *joint = &object->joint.parameters;
    joint->limits = limits_or_suggestion(drag->tool, joint);
    double *limit = handle->end == 0 ? &joint->limits.low : &joint->limits.high;
    Vec2 local = pose_unapply(handle->base, drag->tool->pointer.point);
    double value = round_to_resolution(local.x, tool_pixels(drag->tool, 1));
    if (joint->kind == JOINT_HINGE) {
        value = *limit + remainder(vec2_angle(local) - *limit, 2 * G_PI);
        value = tool_holds(drag->tool, MODIFIER_SHIFT) ? snap_angle(value)
                                                       : round(value * 180 / G_PI) * G_PI / 180;
    }
    *limit = handle->end == 0 ? fmin(value, joint->limits.high) : fmax(value, joint->limits.low);
    drag->readout = joint->kind == JOINT_HINGE ? describe_angle(*limit) : format_length(*limit);
}

static void add_limit_handles(const Tool *tool, const JointParameters *joint, Pose zero, GArray *handles)
{
    OptionalRange limits = limits_or_suggestion(tool, joint);
    for (int end = 0; end < 2; end++) {
        double limit = end == 0 ? limits.low : limits.high;
        Vec2 local = joint->kind == JOINT_HINGE
                         ? rotation_apply(rotation_from_angle(limit), vec2(tool_pixels(tool, ARM_PIXELS), 0))
                         : vec2(limit, 0);
        Handle handle = {_("Set Limit"), drag_limit, pose_apply(zero, local), KNOB_SQUARE, STEM_DOTTED,
                         .base = zero,   .end = end};
        g_array_append_val(handles, handle);
    }
}

static void add_pin_handles(const Tool *tool, const Joint *joint, Vec2 anchor, GArray *handles)
{
    const JointParameters *parameters = &joint->parameters;
    Pose frame = {anchor, simulation_pose(tool_frame(tool), joint->a).rotation};
    if (parameters->kind == JOINT_HINGE) {
        add_limit_handles(tool, parameters,
                          pose_compose(frame, pose_make(vec2(0, 0), parameters->reference_angle.value)),
                          handles);
    } else if (parameters->kind == JOINT_SLIDER || parameters->kind == JOINT_WHEEL) {
        Vec2 axis = vec2_unit_or(parameters->axis, vec2(1, 0));
        Pose along = pose_compose(frame, (Pose){.rotation = {axis.x, axis.y}});
        double reach = fmax(limits_or_suggestion(tool, parameters).high, 0) + tool_pixels(tool, 28);
        Handle handle = {_("Turn Axis"), drag_axis,  pose_apply(along, vec2(reach, 0)),
                         KNOB_ARROW,     STEM_SOLID, .base = frame};
        g_array_append_val(handles, handle);
        add_limit_handles(tool, parameters, along, handles);
    }
}

static void add_joint_handles(const Tool *tool, const Object *object, GArray *handles)
{
    const Joint *joint = &object->joint;
    JointKind kind = joint->parameters.kind;
    Vec2 ends[2];
    shown_ends(tool_frame(tool), object, &ends[0], &ends[1]);
    for (int end = joint_is_pin(kind) ? 1 : 0; end < 2 && kind != JOINT_GEAR; end++) {
        const Object *owner = tool_find(tool, end == 0 ? joint->a : joint->b);
        Handle anchor = {_("Move Anchor"), drag_anchor, ends[end], KNOB_ROUND, .end = end};
        if (!owner || owner->class == OBJECT_BODY)
            g_array_append_val(handles, anchor);
        Handle pulley = {_("Move Pulley"), drag_pulley,
                         end == 0 ? joint->parameters.ground_a : joint->parameters.ground_b, KNOB_ROUND,
                         .end = end};
        if (kind == JOINT_PULLEY)
            g_array_append_val(handles, pulley);
    }
    add_pin_handles(tool, joint, ends[0], handles);
}

/* Areas and controls */

/* The row that an area's or control's arrow sets. */
static const char *arrow_key(const Object *object)
{
    static const char *const area_keys[] = {
        [AREA_PUSH] = "acceleration",  [AREA_WIND] = "flow",       [AREA_WATER] = "flow",
        [AREA_ATTRACTOR] = "strength", [AREA_VORTEX] = "strength", [AREA_MAGNETIC] = "field",
        [AREA_ELECTRIC] = "field",
    };
    if (object->class == OBJECT_AREA)
        return area_keys[object->area.parameters.kind];
    if (object->class != OBJECT_CONTROL || object->control.parameters.kind == CONTROL_DRIVE ||
        object->control.along)
        return NULL;
    return object->control.parameters.kind == CONTROL_MOVER ? "velocity" : "direction";
}

static void drag_arrow(const Handle *handle, HandleDrag *drag)
{
    const char *key = drag->only ? arrow_key(drag->only) : NULL;
    if (!key)
        return;
    const Property *row = property_find(object_properties(drag->only), key);
    Vec2 value = handle_arrow_value(handle, drag->tool);
    bool vector = row->type == PROPERTY_VECTOR;
    if (g_str_equal(key, "direction")) {
        drag->only->control.parameters.force = vec2_length(value);
        drag->readout = format_quantity(vec2_length(value), 3, "N");
        value = vec2_unit_or(value, drag->only->control.parameters.direction);
    } else {
        drag->readout = format_quantity(vector ? vec2_length(value) : value.x, 3, row->unit);
    }
    property_set(row, drag->only, 0, vector ? value_new_vector(value) : g_variant_new_double(value.x), NULL);
}

static Vec2 arrow_value(const Object *object)
{
    const char *key = arrow_key(object);
    const Property *row = property_find(object_properties(object), key);
    g_autoptr(GVariant) value = property_get(row, object, 0);
    if (row->type != PROPERTY_VECTOR)
        return vec2(g_variant_get_double(value), 0);
    if (g_str_equal(key, "direction"))
        return vec2_scale(vec2_unit_or(value_get_vector(value), vec2(0, 1)),
                          object->control.parameters.force);
    return value_get_vector(value);
}

/* Values span many powers of ten, so the arrow's scale is the power of four that keeps it a handy length.
 * It is chosen from the value that a drag began with, so that the knob stays under the pointer. */
static void add_arrow_handle(const Tool *tool, const Object *object, Pose base, GArray *handles)
{
    const Object *original = tool->original ? scene_find(tool->original, object->id) : NULL;
    double size = vec2_length(arrow_value(original && arrow_key(original) ? original : object));
    double usual = size > 0 ? 5 * pow(4, round(log2(size / 5) / 2)) : 5;
    double unit = tool_pixels(tool, ARROW_PIXELS) / usual;
    Handle handle = {_("Set Direction and Strength"),
                     drag_arrow,
                     pose_apply(base, vec2_scale(arrow_value(object), unit)),
                     KNOB_ARROW,
                     STEM_SOLID,
                     .base = base,
                     .unit = unit};
    g_array_append_val(handles, handle);
}

static void add_control_handle(const Tool *tool, const Object *control, GArray *handles)
{
    const Object *target = tool_find(tool, control->control.targets[0]);
    if (!target || !arrow_key(control))
        return;
    Pose base = {center_of(tool_frame(tool), target), {1, 0}};
    if (control->control.parameters.body_frame)
        base.rotation = shown_pose(tool_frame(tool), target).rotation;
    add_arrow_handle(tool, control, base, handles);
}

/* Rulers, protractors and tracers */

enum {
    GAUGE_VERTEX = 2,
};

/* An end sticks to whatever it is dropped on. */
static void drag_gauge(const Handle *handle, HandleDrag *drag)
{
    if (!dragged(drag, OBJECT_RULER) && !dragged(drag, OBJECT_PROTRACTOR))
        return;
    Gauge *gauge = &drag->only->gauge;
    Vec2 point = snapped_pointer(drag);
    if (handle->end == GAUGE_VERTEX) {
        gauge->vertex = point;
        return;
    }
    Attachment end = attachment_at(drag->draft, pick_body(drag->tool->document, point), point);
    if (handle->end == 0)
        attachment_store(drag->draft, end, &gauge->a, &gauge->anchor_a);
    else
        attachment_store(drag->draft, end, &gauge->b, &gauge->anchor_b);
}

static void add_gauge_handles(const Tool *tool, const Object *object, GArray *handles)
{
    Vec2 points[] = {[GAUGE_VERTEX] = object->gauge.vertex};
    shown_ends(tool_frame(tool), object, &points[0], &points[1]);
    for (int end = 0; end < (object->class == OBJECT_PROTRACTOR ? 3 : 2); end++) {
        Handle handle = {_("Move Anchor"), drag_gauge, points[end], KNOB_ROUND, .end = end};
        g_array_append_val(handles, handle);
    }
}

static void drag_tracer(const Handle *handle, HandleDrag *drag)
{
    Object *object = dragged(drag, OBJECT_TRACER);
    if (object)
        object->tracer.anchor =
            pose_unapply(scene_pose_of(drag->draft, object->tracer.follows), snapped_pointer(drag));
}

void handles_add_parts(const Tool *tool, const Object *object, GArray *handles)
{
    const Simulation *frame = tool_frame(tool);
    if (object->class == OBJECT_JOINT) {
        add_joint_handles(tool, object, handles);
    } else if (object->class == OBJECT_AREA) {
        add_arrow_handle(tool, object, shown_pose(frame, object), handles);
    } else if (object->class == OBJECT_CONTROL) {
        add_control_handle(tool, object, handles);
    } else if (object->class == OBJECT_RULER || object->class == OBJECT_PROTRACTOR) {
        add_gauge_handles(tool, object, handles);
    } else if (object->class == OBJECT_TRACER) {
        Vec2 point = pose_apply(simulation_pose(frame, object->tracer.follows), object->tracer.anchor);
        Handle handle = {_("Move Anchor"), drag_tracer, point, KNOB_ROUND};
        g_array_append_val(handles, handle);
    }
}
