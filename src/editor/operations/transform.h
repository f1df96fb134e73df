/* Moving, turning, resizing and mirroring the objects of a draft, with the joints that hold them. */
#pragma once

#include "editor/operations/transform-job.h"

/* A group takes its contents along, and unknown ids are passed over. A mirror may add controls: see
 * classes/control.c. */
void transform_objects(Scene *draft, const char *const *ids, const Transform *transform, JointCare care);

void transform_scene(Scene *fragment, const Transform *transform);

/* Moves these alone. A joint among them takes along its points in the world, and no joint is refitted. */
void shift_objects(Scene *draft, const Scene *before, const Selection *moved, Vec2 shift);

/* For a draft that is `before` with some bodies or particles in other poses. */
void refit_joints(Scene *draft, const Scene *before);

/* The same for the joints from outside onto objects that have been replaced, joints and all. */
void refit_joints_onto(Scene *draft, const Scene *before, const Selection *replaced);

/* Whether it can be made wider without being made taller. */
bool object_can_stretch(const Object *object);
