/* A transform under way, and the steps that each class of object builds its own part from. */
#pragma once

#include "editor/document/behavior.h"
#include "editor/document/selection.h"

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

struct TransformJob {
    const Transform *transform;
    const Scene *before;
    Scene *draft;
    const Selection *moved;
    JointCare care;
    bool apart; /* the moved objects went different ways */
    bool mirrors;
    bool resizes;
    double factor; /* for lengths that have no direction */
};

/* False for NULL, the world. */
bool job_moves(const TransformJob *job, const char *id);

/* An angle, a spin or a torque, and a velocity or a force, as a mirror shows them if there is one. */
double job_mirror_angle(const TransformJob *job, double angle);
Vec2 job_mirror_vector(const TransformJob *job, Vec2 vector);

/* A point in the frame of something that is moved. */
Vec2 job_scale_point(const TransformJob *job, Vec2 point);

/* These alter an object that is not yet shared. */

void job_scale_shapes(const TransformJob *job, Object *object);

/* The position and velocity of a body or particle. */
void job_move_start(const TransformJob *job, Object *object);

/* An anchor goes with its frame if that moves, and otherwise only if `moves`. */
void job_move_anchor(const TransformJob *job, Object *object, int index, bool moves);

/* A `transform` for what consists of its anchors. */
void job_move_anchors(const TransformJob *job, Object *object);

/* A `follow` for what is fixed to a body: it keeps its spot when the body is resized or mirrored. */
void job_carry_attachment(const TransformJob *job, const Object *object);
