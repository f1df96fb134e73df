/* Influence areas in the editor. */
#include "editor/document/objects.h"
#include "editor/operations/probe.h"
#include "editor/operations/transform-job.h"
#include "editor/tools/arrow-handle.h"
#include "render/objects/extent.h"

static PickRank rank(const Probe *probe, const Object *object, int index)
{
    double distance = object_distance(object, pose_unapply(shown_pose(probe->frame, object), probe->point));
    if (fabs(distance) <= probe->reach)
        return RANK_OUTLINE;
    return distance < 0 ? RANK_BACKDROP : RANK_NONE;
}

static const char *arrow_key(const Object *object)
{
    switch (object->area.parameters.kind) {
    case AREA_PUSH:
        return "acceleration";
    case AREA_WIND:
    case AREA_WATER:
        return "flow";
    case AREA_ATTRACTOR:
    case AREA_VORTEX:
        return "strength";
    case AREA_MAGNETIC:
    case AREA_ELECTRIC:
        return "field";
    }
    g_assert_not_reached();
}

static Vec2 read_arrow(const Object *object)
{
    return arrow_read_row(object, arrow_key(object));
}

static void drag_arrow(const Handle *handle, HandleDrag *drag)
{
    if (handle_drag_object(drag, OBJECT_AREA))
        arrow_drag_row(handle, drag, arrow_key(drag->only));
}

static void add_handles(const Tool *tool, const Object *object, GArray *handles)
{
    handles_add_arrow(tool, object, shown_pose(tool_frame(tool), object), read_arrow, drag_arrow, handles);
}

static void transform(const TransformJob *job, Object *object)
{
    AreaParameters *area = &object->area.parameters;
    job_move_anchors(job, object);
    job_scale_shapes(job, object);
    area->acceleration = job_mirror_vector(job, area->acceleration);
    area->flow = job_mirror_vector(job, area->flow);
    area->electric_field = job_mirror_vector(job, area->electric_field);
    area->magnetic_field = job_mirror_angle(job, area->magnetic_field);
    if (area->kind == AREA_VORTEX)
        area->strength = job_mirror_angle(job, area->strength);
}

const ClassBehavior area_behavior = {
    .placement = PLACEMENT_OWN,
    .meter_key = "energy",
    .rank = rank,
    .add_handles = add_handles,
    .transform = transform,
    .follow = job_carry_attachment,
};
