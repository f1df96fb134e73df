/* Vectors, rotations and poses in the plane: y is up and angles run anticlockwise. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Vec2;

/* The cosine and sine of an angle. */
typedef struct {
    double c, s;
} Rotation;

typedef struct {
    Vec2 position;
    Rotation rotation;
} Pose;

#define POSE_IDENTITY ((Pose){{0, 0}, {1, 0}})

static inline Vec2 vec2(double x, double y)
{
    return (Vec2){x, y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return vec2(a.x + b.x, a.y + b.y);
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return vec2(a.x - b.x, a.y - b.y);
}

static inline Vec2 vec2_scale(Vec2 v, double factor)
{
    return vec2(v.x * factor, v.y * factor);
}

static inline Vec2 vec2_negate(Vec2 v)
{
    return vec2(-v.x, -v.y);
}

static inline Vec2 vec2_add_scaled(Vec2 a, Vec2 b, double factor)
{
    return vec2(a.x + b.x * factor, a.y + b.y * factor);
}

static inline Vec2 vec2_lerp(Vec2 from, Vec2 to, double fraction)
{
    return vec2_add_scaled(from, vec2_sub(to, from), fraction);
}

static inline double vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* A quarter turn anticlockwise. */
static inline Vec2 vec2_left(Vec2 v)
{
    return vec2(-v.y, v.x);
}

/* A quarter turn clockwise. */
static inline Vec2 vec2_right(Vec2 v)
{
    return vec2(v.y, -v.x);
}

static inline double vec2_length_squared(Vec2 v)
{
    return vec2_dot(v, v);
}

static inline double vec2_length(Vec2 v)
{
    return sqrt(vec2_dot(v, v));
}

static inline double vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_sub(b, a));
}

static inline bool vec2_equal(Vec2 a, Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* The unit vector along v, or `fallback` when v has no length. */
static inline Vec2 vec2_unit_or(Vec2 v, Vec2 fallback)
{
    double length = vec2_length(v);
    return length > 0 ? vec2(v.x / length, v.y / length) : fallback;
}

/* Uses arithmetic alone: libm's sine differs between processors, and a run's bits must not. */
Rotation rotation_from_angle(double angle);

/* The angle of v from the x axis, in [-π, π], also by arithmetic alone; 0 when v has no length. */
double vec2_angle(Vec2 v);

/* The point of the segment from `from` to `to` that is nearest to `point`. */
static inline Vec2 vec2_nearest_on_segment(Vec2 point, Vec2 from, Vec2 to)
{
    Vec2 edge = vec2_sub(to, from);
    double along = vec2_dot(vec2_sub(point, from), edge);
    double full = vec2_length_squared(edge);
    if (along <= 0)
        return from;
    return along >= full ? to : vec2_add_scaled(from, edge, along / full);
}

static inline Vec2 rotation_apply(Rotation r, Vec2 v)
{
    return vec2(r.c * v.x - r.s * v.y, r.s * v.x + r.c * v.y);
}

static inline Vec2 rotation_unapply(Rotation r, Vec2 v)
{
    return vec2(r.c * v.x + r.s * v.y, r.c * v.y - r.s * v.x);
}

static inline Rotation rotation_compose(Rotation a, Rotation b)
{
    return (Rotation){a.c * b.c - a.s * b.s, a.s * b.c + a.c * b.s};
}

static inline Rotation rotation_invert(Rotation r)
{
    return (Rotation){r.c, -r.s};
}

static inline Pose pose_make(Vec2 position, double angle)
{
    return (Pose){position, rotation_from_angle(angle)};
}

/* From the pose's own frame to its parent's. */
static inline Vec2 pose_apply(Pose pose, Vec2 local)
{
    return vec2_add(pose.position, rotation_apply(pose.rotation, local));
}

static inline Vec2 pose_unapply(Pose pose, Vec2 point)
{
    return rotation_unapply(pose.rotation, vec2_sub(point, pose.position));
}

static inline Pose pose_compose(Pose parent, Pose child)
{
    return (Pose){pose_apply(parent, child.position), rotation_compose(parent.rotation, child.rotation)};
}

/* `pose` as seen from `frame`. */
static inline Pose pose_relative(Pose frame, Pose pose)
{
    return (Pose){pose_unapply(frame, pose.position),
                  rotation_compose(rotation_invert(frame.rotation), pose.rotation)};
}
