/* The room that a note takes. */
#pragma once

#include "geometry/aabb.h"
#include "scene/object.h"

/* In the world. */
Aabb note_bounds(const Note *note);
