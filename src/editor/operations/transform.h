/* Moving, turning, resizing and mirroring the objects of a draft, with the joints that hold them. */
#pragma once

#include "editor/operations/transform-job.h"

/* Unknown ids are passed over. A mirror may add controls: see classes/control.c. */
void transform_objects(Scene *draft, const char *const *ids, const Transform *transform, JointCare care);

/* Moves these alone. A joint among them takes along its points in the world, and no joint is refitted. */
void shift_objects(Scene *draft, const Scene *before, const Selection *moved, Vec2 shift);

/* For a draft that is `before` with some bodies or particles in other poses. */
void refit_joints(Scene *draft, const Scene *before);

/* Whether it can be made wider without being made taller. */
bool object_can_stretch(const Object *object);
