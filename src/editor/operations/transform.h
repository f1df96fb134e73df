/* Moving, turning, resizing and mirroring the objects of a draft, with the joints that hold them. */
#pragma once

#include "editor/document/selection.h"
#include "scene/scene.h"

/* Scales along the frame's axes, turns about its origin, and then shifts. Unequal scales need the frame to be
 * turned as the objects are, and a mirror needs it upright. */
typedef struct {
    Pose frame;
    Vec2 scale;
    double turn;
    Vec2 shift;
} Transform;

#define TRANSFORM_NONE ((Transform){.frame = POSE_IDENTITY, .scale = {1, 1}})

Transform transform_shifting(Vec2 shift);
Vec2 transform_point(const Transform *transform, Vec2 point);

typedef enum {
    JOINTS_REFIT,  /* pins stay closed, and rods take their new length */
    JOINTS_STRAIN, /* the joints are left as they are */
} JointCare;

/* Unknown ids are passed over. */
void transform_objects(Scene *draft, const char *const *ids, const Transform *transform, JointCare care);

typedef struct {
    const char *id;
    Vec2 shift;
} Shift;

/* Moves each object of an array of Shift by its own amount, and leaves the joints as they are. */
void shift_objects(Scene *draft, const GArray *shifts);

/* For a draft that is `before` with some bodies or particles in other poses. */
void refit_joints(Scene *draft, const Scene *before);

/* Whether it can be made wider without being made taller. */
bool object_can_stretch(const Object *object);
