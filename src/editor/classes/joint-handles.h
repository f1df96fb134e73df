/* The knobs for a joint's anchors, pulleys, axis and limits. */
#pragma once

#include "editor/tools/handles.h"

void joint_add_handles(const Tool *tool, const Object *object, GArray *handles);
