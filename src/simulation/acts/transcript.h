/* What formulas, rules and emitters changed in one step, for a recording to show where this engine would
 * have decided otherwise. help/reference/recording.md has its keys. */
#pragma once

#include "formats/json/json.h"
#include "simulation/acts/cast.h"

/* The key of the objects that have left the scene. */
#define TRANSCRIPT_GONE "gone"

/* `before` is the binding that the step began with. NULL if it changed nothing. */
json_t *transcript_of_step(const Binding *before, const Simulation *simulation);

/* For a step that was skipped. It may be NULL, and whatever in it makes no sense is passed over. */
void transcript_follow(const json_t *transcript, Simulation *simulation);
