/* Groups in the editor. They are picked and moved through their members. */
#include "editor/operations/transform-job.h"

static void transform(const TransformJob *job, Object *object)
{
    if (object->group.part)
        object->group.scale = job_scale_point(job, object->group.scale);
}

const ClassBehavior group_behavior = {
    .placement = PLACEMENT_NONE,
    .transform = transform,
};
