/* Reads and writes an object's anchors, where its descriptor says that they are. */
#include "scene/anchor.h"

#include "scene/descriptor.h"
#include "scene/poses.h"

static const AnchorLayout *layout_of(const Object *object, int index)
{
    g_assert(index >= 0 && index < object_anchor_count(object));
    return &class_descriptor(object->class)->anchors[index];
}

static bool has_member(const Object *object, size_t offset)
{
    for (PropertyList row = object_properties(object); *row; row++)
        if ((*row)->offset == offset)
            return true;
    return false;
}

/* Those that only some kinds have, such as a pulley's, come last. */
int object_anchor_count(const Object *object)
{
    const AnchorLayout *anchors = class_descriptor(object->class)->anchors;
    int count = 0;
    while (count < MAX_ANCHORS && anchors[count].point && has_member(object, anchors[count].point))
        count++;
    return count;
}

Anchor object_anchor(const Object *object, int index)
{
    const AnchorLayout *layout = layout_of(object, index);
    return (Anchor){layout->frame ? G_STRUCT_MEMBER(const char *, object, layout->frame) : NULL,
                    G_STRUCT_MEMBER(Vec2, object, layout->point),
                    layout->angle ? G_STRUCT_MEMBER(double, object, layout->angle) : 0};
}

Anchor anchor_in_world(const Scene *scene, Anchor anchor)
{
    return (Anchor){NULL, scene_anchor(scene, anchor.frame, anchor.point),
                    anchor.angle + scene_angle_of(scene, anchor.frame)};
}

void object_place_anchor(Object *object, int index, Vec2 point, double angle)
{
    const AnchorLayout *layout = layout_of(object, index);
    G_STRUCT_MEMBER(Vec2, object, layout->point) = point;
    if (layout->angle)
        G_STRUCT_MEMBER(double, object, layout->angle) = angle;
}

void object_set_anchor_frame(Object *object, int index, const char *frame)
{
    const AnchorLayout *layout = layout_of(object, index);
    g_assert(layout->frame);
    char **id = G_STRUCT_MEMBER_P(object, layout->frame);
    g_autofree char *old = *id;
    *id = g_strdup(frame);
}

void object_reframe_anchor(Object *object, int index, const Scene *scene, const char *frame)
{
    Anchor place = anchor_in_world(scene, object_anchor(object, index));
    object_place_anchor(object, index, pose_unapply(scene_pose_of(scene, frame), place.point),
                        place.angle - scene_angle_of(scene, frame));
    object_set_anchor_frame(object, index, frame);
}
