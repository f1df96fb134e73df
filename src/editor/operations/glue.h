/* Making one body of several, and several of one. Mass, charge and momentum are kept, and whatever is
 * attached to them keeps its place. */
#pragma once

#include "scene/scene.h"

/* The first body among `ids` takes the shapes of the others. Returns its id, borrowed from `ids`. */
const char *glue_bodies(Scene *draft, const char *const *ids);

/* The body keeps its first shape, and each other one becomes a body. */
void unglue_body(Scene *draft, const char *id);
