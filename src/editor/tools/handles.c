/* The box around the selection, with its knobs to resize and turn, and the velocity arrow. */
#include "config.h"

#include "editor/tools/handles.h"

#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "editor/operations/arrange.h"
#include "render/objects/extent.h"
#include "render/paint/quantity-text.h"
#include "scene/nesting.h"

#include <glib/gi18n-lib.h>

enum {
    MARGIN_PIXELS = 7, /* between the selection and its box, so that a small body can still be grabbed */
    STEM_PIXELS = 22,
    HIT_PIXELS = 7,
    SMALLEST_PIXELS = 3,
    ARROW_STEPS = 15,
};

typedef struct {
    Pose center;
    Vec2 half;
    bool stretches;
} Box;

double velocity_arrow_seconds(const Scene *scene)
{
    return ARROW_STEPS / scene_world(scene)->world.rate;
}

static Aabb own_box(const Simulation *frame, const Object *object)
{
    const ClassBehavior *behavior = object_behavior(object);
    return behavior->handle_box ? behavior->handle_box(frame, object) : object_local_bounds(object);
}

/* One body's box turns with it. False for what has no size of its own, such as a lone joint. */
static bool find_box(const Tool *tool, Box *box)
{
    const Simulation *frame = tool_frame(tool);
    const Object *only = tool_only_selected(tool);
    Pose pose = only ? shown_pose(frame, only) : POSE_IDENTITY;
    Aabb bounds =
        only ? own_box(frame, only) : bounds_of(frame, carom_document_get_selection(tool->document));
    if (aabb_is_empty(bounds) || !isfinite(vec2_length(pose_apply(pose, aabb_size(bounds)))))
        return false;
    *box = (Box){{pose_apply(pose, aabb_center(bounds)), pose.rotation},
                 vec2_scale(aabb_size(bounds), 0.5),
                 only && object_can_stretch(only)};
    return true;
}

static double scale_along(double extent, double travel, double pixel)
{
    double size = 2 * fabs(extent);
    if (size < pixel)
        return 1;
    double wanted = round_to_resolution(size + travel * copysign(1, extent), pixel);
    return fmax(wanted, SMALLEST_PIXELS * pixel) / size;
}

/* The opposite corner stays put, or with Alt the centre. */
static void drag_resize(const Handle *handle, HandleDrag *drag)
{
    Tool *tool = drag->tool;
    bool centered = tool_holds(tool, MODIFIER_ALT);
    Vec2 corner = pose_apply(handle->base, handle->extent);
    Vec2 wanted = vec2_add(corner, vec2_sub(tool->pointer.point, tool->pressed.point));
    tool->to = snap_point(tool->document, wanted, tool_snap_targets(tool) | SNAP_PAST_SELECTION);
    Vec2 travel = rotation_unapply(handle->base.rotation, vec2_sub(tool->to.point, corner));
    travel = vec2_scale(travel, centered ? 2 : 1);

    double pixel = tool_pixels(tool, tool->to.kind == SNAPPED_NOWHERE ? 1 : 1e-6);
    Transform transform = TRANSFORM_NONE;
    transform.frame = handle->base;
    if (!centered)
        transform.frame.position = pose_apply(handle->base, vec2_negate(handle->extent));
    transform.scale =
        vec2(scale_along(handle->extent.x, travel.x, pixel), scale_along(handle->extent.y, travel.y, pixel));
    if (!drag->only || !object_can_stretch(drag->only) || tool_holds(tool, MODIFIER_SHIFT)) {
        double scale =
            fabs(handle->extent.x) >= fabs(handle->extent.y) ? transform.scale.x : transform.scale.y;
        transform.scale = vec2(scale, scale);
    }
    arrange_transform(tool->document, drag->draft, &transform);
}

/* One body's angle goes to whole degrees, or with Shift to multiples of 15°. */
static void drag_turn(const Handle *handle, HandleDrag *drag)
{
    const Tool *tool = drag->tool;
    Vec2 center = handle->base.position;
    double start = vec2_angle(vec2(handle->base.rotation.c, handle->base.rotation.s));
    double swept =
        vec2_angle(vec2_sub(tool->pointer.point, center)) - vec2_angle(vec2_sub(tool->pressed.point, center));
    double angle = start + remainder(swept, 2 * G_PI);
    if (tool_holds(tool, MODIFIER_SHIFT))
        angle = snap_angle(angle);
    else if (!tool_holds(tool, MODIFIER_CONTROL))
        angle = round(angle * 180 / G_PI) * G_PI / 180;

    Transform transform = TRANSFORM_NONE;
    transform.frame.position = center;
    transform.turn = angle - start;
    arrange_transform(tool->document, drag->draft, &transform);
    drag->readout = describe_angle(remainder(angle, 2 * G_PI));
}

Object *handle_drag_object(const HandleDrag *drag, ObjectClass class)
{
    return drag->only && drag->only->class == class ? drag->only : NULL;
}

Vec2 handle_drag_point(HandleDrag *drag)
{
    Tool *tool = drag->tool;
    tool->to = snap_point(tool->document, tool->pointer.point, tool_snap_targets(tool));
    return tool->to.point;
}

Vec2 handle_arrow_value(const Handle *handle, const Tool *tool)
{
    Vec2 arrow = pose_unapply(handle->base, tool->pointer.point);
    if (vec2_length(arrow) < tool_pixels(tool, HIT_PIXELS))
        return vec2(0, 0);
    Vec2 value =
        vec2_round_to_resolution(vec2_scale(arrow, 1 / handle->unit), tool_pixels(tool, 3) / handle->unit);
    return tool_holds(tool, MODIFIER_SHIFT) ? snap_direction(value) : value;
}

static void drag_velocity(const Handle *handle, HandleDrag *drag)
{
    Vec2 velocity = handle_arrow_value(handle, drag->tool);
    if (drag->only && object_start(drag->only))
        object_alter_start(drag->only)->velocity = velocity;
    g_autofree char *speed = format_quantity(vec2_length(velocity), 3, "m/s");
    g_autofree char *heading = describe_angle(vec2_angle(velocity));
    drag->readout = g_strdup_printf("%s · %s", speed, heading);
}

static Vec2 outside(const Tool *tool, const Box *box, Vec2 side, double pixels)
{
    double margin = tool_pixels(tool, pixels);
    return pose_apply(box->center, vec2(side.x * (box->half.x + margin), side.y * (box->half.y + margin)));
}

static void add_box_handles(const Tool *tool, const Box *box, GArray *handles)
{
    static const Vec2 sides[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (int i = 0; i < (box->stretches ? 8 : 4); i++) {
        Vec2 extent = vec2(sides[i].x * box->half.x, sides[i].y * box->half.y);
        double room = sides[i].x == 0 ? box->half.x : box->half.y;
        if (i >= 4 && room < tool_pixels(tool, HIT_PIXELS))
            continue;
        Handle resize = {_("Resize"), drag_resize,         outside(tool, box, sides[i], MARGIN_PIXELS),
                         KNOB_SQUARE, .base = box->center, .extent = extent};
        g_array_append_val(handles, resize);
    }
    const Object *only = tool_only_selected(tool);
    if (only && object_behavior(only)->stays_upright)
        return;
    Handle turn = {
        _("Rotate"), drag_turn,           outside(tool, box, vec2(0, 1), MARGIN_PIXELS + STEM_PIXELS),
        KNOB_ROUND,  .base = box->center, .extent = box->half};
    g_array_append_val(handles, turn);
}

/* At rest the arrow has no length, so its knob waits beside the object. */
static void add_velocity_handle(const Tool *tool, const Object *object, GArray *handles)
{
    const Simulation *frame = tool_frame(tool);
    BodyIndex body = simulation_find_body(frame, object->id);
    if (body == NO_BODY || object_is_fixed(object))
        return;
    Vec2 center = world_body_center(simulation_world(frame), body);
    Vec2 velocity = world_body_kinematics(simulation_world(frame), body).velocity;
    double seconds = velocity_arrow_seconds(simulation_scene(frame));
    Handle handle = {_("Set Velocity"), drag_velocity, vec2_add_scaled(center, velocity, seconds),
                     KNOB_ARROW,        STEM_SOLID,    .base = {center, {1, 0}},
                     .unit = seconds};
    if (vec2_distance(handle.point, center) < tool_pixels(tool, 2 * HIT_PIXELS)) {
        handle.point.x = shown_bounds(frame, object).high.x + tool_pixels(tool, MARGIN_PIXELS + STEM_PIXELS);
        handle.point.y = center.y;
        handle.stem = STEM_NONE;
    }
    g_array_append_val(handles, handle);
}

GArray *handles_find(const Tool *tool)
{
    GArray *handles = g_array_new(FALSE, FALSE, sizeof(Handle));
    const Object *only = tool_only_selected(tool);
    /* Knobs on something in flight could not be hit, and would hide it. */
    bool still = !tool_is_playing(tool) || (only && (!object_start(only) || object_is_fixed(only)));
    const Object *first = tool_find(tool, carom_document_get_selection(tool->document)[0]);
    if (!still || (first && carom_document_count_selected(tool->document) == 1 &&
                   scene_locks(simulation_scene(tool_frame(tool)), first)))
        return handles;
    Box box;
    if (find_box(tool, &box))
        add_box_handles(tool, &box, handles);
    if (only)
        add_velocity_handle(tool, only, handles);
    if (only && object_behavior(only)->add_handles)
        object_behavior(only)->add_handles(tool, only, handles);
    return handles;
}

const Handle *handles_hit(const Tool *tool, const GArray *handles, Vec2 point)
{
    const Handle *best = NULL;
    double nearest = tool_pixels(tool, HIT_PIXELS);
    for (guint i = 0; i < handles->len; i++) {
        const Handle *handle = &g_array_index(handles, Handle, i);
        if (vec2_distance(handle->point, point) <= nearest) {
            best = handle;
            nearest = vec2_distance(handle->point, point);
        }
    }
    return best;
}

static void draw_box(const Tool *tool, const Handle *handle, const Painter *painter)
{
    const Box *box = &(Box){handle->base, handle->extent};
    Pen pen = {color_fade(painter->theme.accent, 0.6), 1, LINE_DASHED};
    Vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (int i = 0; i < 4; i++)
        corners[i] = outside(tool, box, corners[i], MARGIN_PIXELS);
    path_polygon(painter, corners, 4, POSE_IDENTITY);
    path_segment(painter, outside(tool, box, vec2(0, 1), MARGIN_PIXELS), handle->point);
    painter_stroke(painter, pen);
}

void handles_draw(const Tool *tool, const GArray *handles, const Handle *active, const Painter *painter)
{
    for (guint i = 0; i < handles->len; i++) {
        const Handle *handle = &g_array_index(handles, Handle, i);
        if (handle->drag == drag_turn)
            draw_box(tool, handle, painter);
        else if (handle->stem == STEM_SOLID)
            paint_world_line(painter, handle->base.position, handle->point, (Pen){painter->theme.accent, 2});
        else if (handle->stem == STEM_DOTTED)
            paint_world_line(painter, handle->base.position, handle->point, accent_pen(painter, LINE_DOTTED));
    }
    for (guint i = 0; i < handles->len; i++) {
        const Handle *handle = &g_array_index(handles, Handle, i);
        if (handle->look == KNOB_ARROW)
            paint_arrow_knob(painter, handle->base.position, handle->point, handle == active);
        else
            paint_knob(painter, handle->point, handle->look, handle == active);
    }
}

char *handle_drag(const Handle *handle, Tool *tool)
{
    g_autoptr(Scene) draft = tool_revise(tool);
    const Object *only = tool_only_selected(tool);
    HandleDrag drag = {tool, draft,
                       only && scene_find(draft, only->id) ? scene_alter(draft, only->id) : NULL};
    handle->drag(handle, &drag);
    tool_commit_revision(tool, draft, handle->name);
    Box box;
    if (handle->drag == drag_resize && find_box(tool, &box))
        return describe_size(vec2_scale(box.half, 2));
    return drag.readout;
}
