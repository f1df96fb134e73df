/* Giving what is fixed to one body to another, without moving it. These alter an object not yet shared. */
#pragma once

#include "scene/scene.h"

/* Rewrites an anchor that is in the frame of something posed as `from`, for that of one posed as `to`. */
void object_convert_anchor(Object *object, int index, const Kinematics *from, const Kinematics *to);

/* After one property of `old` has been set: what now hangs on something else stays where it was, and values
 * that depend on the property are refitted as a drag would refit them. */
void object_settle(Object *object, const Object *old, const Scene *draft, bool at_start);
