/* Giving what is fixed to one body to another, without moving it. */
#include "editor/operations/reattach.h"

#include "editor/document/behavior.h"
#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "scene/anchor.h"

void object_convert_anchor(Object *object, int index, const Kinematics *from, const Kinematics *to)
{
    Anchor anchor = object_anchor(object, index);
    Vec2 place = pose_apply(pose_make(from->position, from->angle), anchor.point);
    Vec2 point = pose_unapply(pose_make(to->position, to->angle), place);
    double size = vec2_length(place) + vec2_length(point), turn = to->angle - from->angle;
    object_place_anchor(object, index, size > 0 ? vec2_round_to_resolution(point, 1e-13 * size) : point,
                        anchor.angle - turn);
    if (object_behavior(object)->reframe)
        object_behavior(object)->reframe(object, index, turn);
}

static Kinematics start_of(const Object *object)
{
    return object && object_start(object) ? *object_start(object) : (Kinematics){0};
}

static void keep_anchor_in_place(Object *object, const Object *old, int index, const Scene *draft)
{
    const Object *old_owner = scene_find(draft, object_anchor(old, index).frame);
    const Object *owner = scene_find(draft, object_anchor(object, index).frame);
    if (owner == old_owner)
        return;
    Kinematics from = start_of(old_owner), to = start_of(owner);
    object_convert_anchor(object, index, &from, &to);
    if (object_is_point(owner) && object_behavior(object)->centers_on_particle)
        object_place_anchor(object, index, vec2(0, 0), 0);
}

void object_settle(Object *object, const Object *old, const Scene *draft, bool at_start)
{
    for (int i = 0; object_has_place(object) && i < object_anchor_count(object); i++)
        keep_anchor_in_place(object, old, i, draft);
    if (object_behavior(object)->refit)
        object_behavior(object)->refit(object, old, draft, at_start);
}
