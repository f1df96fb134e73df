/* How one class of object is picked, moved and edited. Each is defined in a file of `editor/classes`. */
#pragma once

#include "simulation/run/simulation.h"

typedef struct Probe Probe;               /* operations/probe.h */
typedef struct TransformJob TransformJob; /* operations/transform-job.h */
typedef struct Tool Tool;                 /* tools/tool.h */

typedef enum {
    PLACEMENT_NONE,    /* a plot, a control, a gas or a tracer: a drag on it means the body under it */
    PLACEMENT_BETWEEN, /* a joint: it can be dragged, but is lined up only with what it joins */
    PLACEMENT_OWN,
} Placement;

/* What wins where several things are under the pointer. A rod ranks below the bob that it runs into, and a
 * hinge above the wheel that it sits on: otherwise neither could be had. */
typedef enum {
    RANK_NONE,
    RANK_BACKDROP,
    RANK_FILLING,
    RANK_TRACE,
    RANK_OUTLINE,
    RANK_LINE,
    RANK_SOLID,
    RANK_PARTICLE,
    RANK_PIN,
    RANK_CARD,
} PickRank;

/* Any function may be NULL. */
typedef struct {
    Placement placement;
    bool stretches;           /* it can be made wider without being made taller, whatever its shapes */
    bool stays_upright;       /* it has no handle to turn it */
    bool is_card;             /* it has one size at any zoom, and new ones are stacked beside the view */
    bool is_point;            /* it does not turn, and is held and joined only at its centre */
    bool centers_on_particle; /* an anchor that is put on a particle goes to its centre */
    const char *meter_key;    /* what a meter that is dragged from it shows; NULL if none can be */
    const char *text_key;     /* the property that a double click asks for, or NULL */

    /* What Fix in Place reads and sets. Both or neither. */
    bool (*is_fixed)(const Object *object);
    void (*set_fixed)(Object *object, bool fixed);

    /* `index` is its place in the frame's scene. */
    PickRank (*rank)(const Probe *probe, const Object *object, int index);

    /* What the handles to resize it enclose, in its own frame, if that is not its shapes. */
    Aabb (*handle_box)(const Simulation *frame, const Object *object);
    /* Appends the Handles for its parts, when it alone is selected. */
    void (*add_handles)(const Tool *tool, const Object *object, GArray *handles);

    /* Alters one that is among the moved objects. */
    void (*transform)(const TransformJob *job, Object *object);
    /* Afterwards each object, as it was before, may alter itself in the draft to suit what has moved. */
    void (*follow)(const TransformJob *job, const Object *object);

    /* An anchor has been put in a frame that is turned by `turn` from its old one. */
    void (*reframe)(Object *object, int anchor, double turn);
    /* A panel has changed `old` into `object`: mends the values that depend on the changed one. */
    void (*refit)(Object *object, const Object *old, const Scene *draft, bool at_start);

    /* Whether setting this key, or for NULL adding the object, makes sense only in the present poses of what
     * it names. */
    bool (*needs_poses)(const Object *object, const char *key);
} ClassBehavior;

DECLARE_CLASS_DESCRIPTORS(ClassBehavior, behavior)

static inline const ClassBehavior *object_behavior(const Object *object)
{
    static const ClassBehavior *const behaviors[] = CLASS_DESCRIPTOR_TABLE(behavior);
    return behaviors[object->class];
}
