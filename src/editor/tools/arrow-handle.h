/* An arrow that sets a vector or a strength, of whatever size. */
#pragma once

#include "editor/tools/handles.h"

/* What the arrow stands for, in the frame of its base. */
typedef Vec2 (*ArrowReader)(const Object *object);

void handles_add_arrow(const Tool *tool, const Object *object, Pose base, ArrowReader read,
                       void (*drag)(const Handle *handle, HandleDrag *drag), GArray *handles);

/* These read and set a row of the object that is a vector, or a number that lies along x. */
Vec2 arrow_read_row(const Object *object, const char *key);
void arrow_drag_row(const Handle *handle, HandleDrag *drag, const char *key);
