/* What this layer knows of one class of object. Each is defined in a file of `simulation/classes`. */
#pragma once

#include "simulation/run/binding.h"
#include "simulation/run/measure.h"

/* A scene may list objects in any order, but a world takes each after those that it names. */
typedef enum {
    PASS_BODIES,
    PASS_JOINTS,
    PASS_GEARS,
    PASS_FORCES,
    PASS_COUNT,
} Pass;

/* A class that takes no part in a run has NUMBERING_NONE, and is never put or removed. */
typedef struct {
    Numbering numbering;
    Pass (*pass)(const Object *object);
    /* Adds it, or replaces the one at `index`. NO_INDEX, with nothing done, if it is left out of the run. */
    int (*put)(World *world, int index, const Object *object, const Binding *binding);
    void (*remove)(World *world, int index);
    const Measure *measures; /* in the order of menus, ending with one that has no key; or NULL */

    /* Of what is numbered among the bodies. */
    bool turns;
    double (*moving_extent)(const Object *object); /* how far across it is; 0 if it never moves */

    /* Whether it acts along the line between its anchors. NULL for never. */
    bool (*is_tether)(const Object *object);
} RunDescriptor;

DECLARE_CLASS_DESCRIPTORS(RunDescriptor, run)

/* Whether the run leaves it out, whatever its class would say. */
static inline bool is_left_out(const Binding *binding, SceneSlot slot)
{
    return !scene_object_in(binding->scene, slot)->enabled ||
           script_role(&binding->script, slot)->is_template;
}

static inline const RunDescriptor *run_descriptor(const Object *object)
{
    static const RunDescriptor *const descriptors[] = CLASS_DESCRIPTOR_TABLE(run);
    return descriptors[object->class];
}
