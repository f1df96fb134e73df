/* Tracers in the editor. */
#include "config.h"

#include "editor/operations/probe.h"
#include "editor/operations/transform-job.h"
#include "editor/tools/handles.h"
#include "render/classes/tracer.h"
#include "scene/poses.h"

#include <glib/gi18n-lib.h>

static Vec2 tip_of(const Simulation *frame, const Object *object)
{
    return pose_apply(simulation_pose(frame, object->tracer.follows), object->tracer.anchor);
}

static PickRank rank(const Probe *probe, const Object *object, int index)
{
    Vec2 tip = tip_of(probe->frame, object);
    if (probe_is_near_segment(probe, tip, tip))
        return probe_rank_mark(probe, object, object->tracer.follows);
    g_autoptr(GArray) path =
        tracer_dup_path(&object->tracer, probe->frame, carom_document_get_timeline(probe->document));
    for (guint i = 1; i < path->len; i++)
        if (probe_is_near_segment(probe, g_array_index(path, Vec2, i - 1), g_array_index(path, Vec2, i)))
            return RANK_TRACE;
    return RANK_NONE;
}

static void drag_tip(const Handle *handle, HandleDrag *drag)
{
    Object *object = handle_drag_object(drag, OBJECT_TRACER);
    if (object)
        object->tracer.anchor =
            pose_unapply(scene_pose_of(drag->draft, object->tracer.follows), handle_drag_point(drag));
}

static void add_handles(const Tool *tool, const Object *object, GArray *handles)
{
    Handle handle = {_("Move Anchor"), drag_tip, tip_of(tool_frame(tool), object), KNOB_ROUND};
    g_array_append_val(handles, handle);
}

static void transform(const TransformJob *job, Object *object)
{
    job_move_anchor(job, object, 0, false);
}

const ClassBehavior tracer_behavior = {
    .placement = PLACEMENT_NONE,
    .rank = rank,
    .add_handles = add_handles,
    .transform = transform,
    .follow = job_carry_attachment,
};
