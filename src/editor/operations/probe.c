/* The tests that several classes of object rank themselves by. */
#include "editor/operations/probe.h"

#include "editor/document/objects.h"
#include "render/objects/extent.h"

bool probe_is_near_segment(const Probe *probe, Vec2 from, Vec2 to)
{
    return vec2_distance(segment_nearest_point(from, to, probe->point), probe->point) <= probe->reach;
}

bool probe_is_on_text(const Probe *probe, const Object *object)
{
    return aabb_contains(shown_pixels(&probe->measurer, probe->frame, object),
                         (Aabb){probe->pixel, probe->pixel});
}

Pose probe_pose_at(const Probe *probe, const Object *object, int index)
{
    BodyIndex body = simulation_index_at(probe->frame, index);
    return body == NO_BODY ? shown_pose(probe->frame, object)
                           : world_body_pose(simulation_world(probe->frame), body);
}

/* A mark sits where its body is most often clicked, so the body comes first, and the mark on a second click.
 */
PickRank probe_rank_mark(const Probe *probe, const Object *object, const char *body)
{
    bool wanted = carom_document_count_selected(probe->document) == 1 &&
                  (carom_document_is_selected(probe->document, body) ||
                   carom_document_is_selected(probe->document, object->id));
    return wanted && !probe->playing ? RANK_PIN : RANK_LINE;
}
