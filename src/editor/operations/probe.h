/* A point that is being picked at, and the tests that several classes of object rank themselves by. */
#pragma once

#include "editor/document/behavior.h"
#include "editor/document/document.h"

enum {
    PROBE_REACH_PIXELS = 5,
};

struct Probe {
    CaromDocument *document;
    const Simulation *frame;
    Painter measurer;
    Vec2 point;
    Vec2 pixel;
    double reach; /* in metres */
    bool playing;
    GPtrArray *near; /* the bodies of the run that the broad phase cannot rule out */
};

bool probe_is_near_segment(const Probe *probe, Vec2 from, Vec2 to);

/* Of a note, meter or dial. */
bool probe_is_on_text(const Probe *probe, const Object *object);

/* As shown_pose(), but by index rather than by id, as this runs for every particle of a cloth. */
Pose probe_pose_at(const Probe *probe, const Object *object, int index);

/* The rank of a mark on a body that the probe is on, such as a tracer's tip. */
PickRank probe_rank_mark(const Probe *probe, const Object *object, const char *body);
