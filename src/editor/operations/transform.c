/* Hands a transform to the objects that it moves, and then to those that must suit themselves to it. */
#include "editor/operations/transform.h"

#include "editor/document/objects.h"
#include "editor/operations/formula-transform.h"

bool object_can_stretch(const Object *object)
{
    const Shape *shape = object_shape_count(object) == 1 ? object_shape(object, 0) : NULL;
    return object_behavior(object)->stretches || (shape && shape->kind != SHAPE_CIRCLE && shape->angle == 0);
}

static void transform_moved(const TransformJob *job)
{
    for (const char *const *id = selection_ids(job->moved); *id; id++) {
        const Object *object = scene_find(job->before, *id);
        if (object && object_behavior(object)->transform)
            object_behavior(object)->transform(job, scene_alter(job->draft, *id));
    }
    job_transform_formulas(job);
}

static void let_all_follow(const TransformJob *job)
{
    for (int i = 0; i < scene_count(job->before); i++) {
        const Object *object = scene_object(job->before, i);
        if (object_behavior(object)->follow)
            object_behavior(object)->follow(job, object);
    }
}

void transform_objects(Scene *draft, const char *const *ids, const Transform *transform, JointCare care)
{
    g_autoptr(Scene) before = scene_copy(draft);
    g_autoptr(Selection) moved = selection_new(ids);
    Vec2 scale = transform->scale;
    TransformJob job = {transform,
                        before,
                        draft,
                        moved,
                        care,
                        .mirrors = scale.x * scale.y < 0,
                        .resizes = fabs(scale.x) != 1 || fabs(scale.y) != 1,
                        .factor = sqrt(fabs(scale.x * scale.y))};
    transform_moved(&job);
    let_all_follow(&job);
}

void shift_objects(Scene *draft, const Scene *before, const Selection *moved, Vec2 shift)
{
    Transform transform = transform_shifting(shift);
    transform_moved(&(TransformJob){&transform, before, draft, moved, .factor = 1});
}

void refit_joints(Scene *draft, const Scene *before)
{
    g_autoptr(Selection) moved = selection_new(NULL);
    for (int i = 0; i < scene_count(before); i++) {
        const Kinematics *old = object_start(scene_object(before, i));
        if (old && !poses_are_equal(old, object_start(scene_object(draft, i))))
            selection_add(moved, scene_object(before, i)->id);
    }
    if (selection_count(moved) > 0)
        let_all_follow(
            &(TransformJob){&TRANSFORM_NONE, before, draft, moved, JOINTS_REFIT, .apart = true, .factor = 1});
}
