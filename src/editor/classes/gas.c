/* Gases in the editor. */
#include "editor/operations/probe.h"
#include "editor/operations/transform-job.h"

/* By the even-odd rule, as a squashed ring need not be convex. */
static PickRank rank(const Probe *probe, const Object *object, int index)
{
    GStrv ring = object->gas.ring;
    bool inside = false;
    for (GStrv id = ring; *id; id++) {
        Vec2 from = vec2_sub(simulation_pose(probe->frame, *id).position, probe->point);
        Vec2 to = vec2_sub(simulation_pose(probe->frame, id[1] ? id[1] : ring[0]).position, probe->point);
        if ((from.y > 0) != (to.y > 0) && (vec2_cross(from, to) > 0) == (to.y > from.y))
            inside = !inside;
    }
    return inside ? RANK_FILLING : RANK_NONE;
}

static void follow(const TransformJob *job, const Object *object)
{
    if (job->resizes && job_moves(job, object->gas.ring[0]))
        scene_alter(job->draft, object->id)->gas.parameters.rest_area.value *= job->factor * job->factor;
}

static bool needs_poses(const Object *object, const char *key)
{
    return key == NULL;
}

const ClassBehavior gas_behavior = {
    .placement = PLACEMENT_NONE,
    .rank = rank,
    .follow = follow,
    .needs_poses = needs_poses,
};
