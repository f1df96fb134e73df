/* Keeping a script in step with its scene: who has a program, and who is a template. */
#pragma once

#include "simulation/acts/evaluation.h"
#include "simulation/run/simulation-private.h"

static inline const Script *script_of(const Simulation *simulation)
{
    return &simulation->binding->script;
}

/* Whatever was borrowed from the script or the scene before this must be found again. */
Script *alter_script(Simulation *simulation);

/* Goes through the actors that have a duty, from a `place` of 0. NO_SLOT after the last. */
SceneSlot next_with_duty(const Simulation *simulation, Duties duty, int *place);

#define FOR_EACH_WITH_DUTY(slot, simulation, duty) \
    for (int place_ = 0, slot; ((slot) = next_with_duty(simulation, duty, &place_)) != NO_SLOT;)

/* For the start of a step. */
void forget_firings(Simulation *simulation);

/* Compiles the object in a slot afresh. */
void cast_object(Binding *binding, SceneSlot slot);

/* For a slot whose object has gone. cast_tidy() must follow a run of these. */
void cast_dismiss(Binding *binding, SceneSlot slot);
void cast_tidy(Binding *binding);

/* Marks what the emitters copy, and alters each object whose mark changes, so that an edit puts it anew. */
void cast_templates(Binding *binding);

/* Fills in what follows from poses, such as a rod's length. A template leaves that to each of its copies. */
void cast_resolve(Binding *binding, SceneSlot slot);

/* Stops the run, unless it has stopped already. */
void script_fail(Script *script, const char *id, const char *message);

/* Takes the evaluation's fault, if it has one. Returns whether the run can go on. */
bool take_fault(Simulation *simulation, const Evaluation *evaluation);

/* The object in the slot, if it is switched on and is no template; or else NULL. */
const Object *active_object(const Simulation *simulation, SceneSlot slot);
