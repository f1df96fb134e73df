/* Emitters in the editor. */
#include "render/classes/emitter.h"
#include "editor/operations/probe.h"

static PickRank rank_emitter(const Probe *probe, const Object *object, int index)
{
    Vec2 mark = emitter_mark_pixel(&probe->measurer, probe->frame, object);
    return vec2_distance(mark, probe->pixel) <= EMITTER_MARK_RADIUS + 1 ? RANK_PIN : RANK_NONE;
}

const ClassBehavior emitter_behavior = {
    .placement = PLACEMENT_NONE,
    .meter_key = "emitted",
    .rank = rank_emitter,
};
