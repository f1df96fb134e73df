/* Rulers and protractors in the editor. */
#include "config.h"

#include "editor/operations/build.h"
#include "editor/operations/pick.h"
#include "editor/operations/probe.h"
#include "editor/operations/transform-job.h"
#include "editor/tools/handles.h"
#include "render/objects/extent.h"
#include "scene/anchor.h"

#include <glib/gi18n-lib.h>

enum {
    VERTEX = 2, /* a protractor's third anchor */
};

static PickRank rank_ruler(const Probe *probe, const Object *object, int index)
{
    Vec2 a, b;
    shown_ends(probe->frame, object, &a, &b);
    return probe_is_near_segment(probe, a, b) ? RANK_LINE : RANK_NONE;
}

static PickRank rank_protractor(const Probe *probe, const Object *object, int index)
{
    Vec2 a, b, vertex = object->gauge.vertex;
    shown_ends(probe->frame, object, &a, &b);
    bool near = probe_is_near_segment(probe, a, vertex) || probe_is_near_segment(probe, vertex, b);
    return near ? RANK_LINE : RANK_NONE;
}

/* An end sticks to whatever it is dropped on. */
static void drag_end(const Handle *handle, HandleDrag *drag)
{
    if (!handle_drag_object(drag, OBJECT_RULER) && !handle_drag_object(drag, OBJECT_PROTRACTOR))
        return;
    Gauge *gauge = &drag->only->gauge;
    Vec2 point = handle_drag_point(drag);
    if (handle->end == VERTEX) {
        gauge->vertex = point;
        return;
    }
    Attachment end = attachment_at(drag->draft, pick_body(drag->tool->document, point), point);
    if (handle->end == 0)
        attachment_store(drag->draft, end, &gauge->a, &gauge->anchor_a);
    else
        attachment_store(drag->draft, end, &gauge->b, &gauge->anchor_b);
}

static void add_handles(const Tool *tool, const Object *object, GArray *handles)
{
    Vec2 points[] = {[VERTEX] = object->gauge.vertex};
    shown_ends(tool_frame(tool), object, &points[0], &points[1]);
    for (int end = 0; end < MIN(object_anchor_count(object), VERTEX + 1); end++) {
        Handle handle = {_("Move Anchor"), drag_end, points[end], KNOB_ROUND, .end = end};
        g_array_append_val(handles, handle);
    }
}

/* An end that is on a body goes only with that. */
static void transform(const TransformJob *job, Object *object)
{
    for (int i = 0; i < object_anchor_count(object); i++)
        job_move_anchor(job, object, i, job_moves(job, object->id) && !object_anchor(object, i).frame);
}

const ClassBehavior ruler_behavior = {
    .placement = PLACEMENT_OWN,
    .centers_on_particle = true,
    .rank = rank_ruler,
    .add_handles = add_handles,
    .transform = transform,
    .follow = job_carry_attachment,
};

const ClassBehavior protractor_behavior = {
    .placement = PLACEMENT_OWN,
    .centers_on_particle = true,
    .rank = rank_protractor,
    .add_handles = add_handles,
    .transform = transform,
    .follow = job_carry_attachment,
};
