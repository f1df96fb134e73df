/* Controls in a run. */
#include "config.h"

#include "simulation/run/descriptor.h"
#include "simulation/run/simulation-private.h"

#include <glib/gi18n-lib.h>

static Pass pass(const Object *object)
{
    return PASS_FORCES;
}

static int put(World *world, int index, const Object *object, const Binding *binding)
{
    const Control *control = &object->control;
    bool drive = control->parameters.kind == CONTROL_DRIVE;
    g_autoptr(GArray) found =
        binding_find_all(binding, drive ? NUMBERING_JOINTS : NUMBERING_BODIES, control->targets);
    ControlTargets targets = {
        .bodies = drive ? NULL : (const BodyIndex *)found->data,
        .joints = drive ? (const JointIndex *)found->data : NULL,
        .count = (int)found->len,
        .along_from = NO_BODY,
        .along_to = NO_BODY,
    };
    if (control->along != NULL && control->along[0] != NULL &&
        !(binding_find_optional(binding, NUMBERING_BODIES, control->along[0], &targets.along_from) &&
          binding_find_optional(binding, NUMBERING_BODIES, control->along[1], &targets.along_to)))
        return NO_INDEX;
    return world_put_control(world, index, &control->parameters, targets);
}

static double held(const Simulation *simulation, int control)
{
    return world_control_is_held(simulation->world, control);
}

static const Measure measures[] = {
    {"held", N_("Held"), "", held},
    {NULL},
};

const RunDescriptor control_run = {NUMBERING_CONTROLS, pass, put, world_remove_control, measures};
