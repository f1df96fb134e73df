/* A step in which forces, joints and kinematic bodies follow the caller's functions of time and of the
 * bodies. */
#pragma once

#include "dynamics/public/world.h"

/* A moment inside a step. It lasts for the call that it is passed to. */
typedef struct Instant Instant;

/* Since the step began. */
double instant_time(const Instant *instant);
Kinematics instant_kinematics(const Instant *instant, BodyIndex body);

/* What is given of a kinematic body's motion. The rest goes on as it was. */
typedef struct {
    OptionalNumber place[3]; /* its origin's x and y, and its angle */
    OptionalNumber speed[3]; /* likewise; not read where the place is given */
    int leg;                 /* of a way with corners: another number for each straight part; or 0 */
} Guidance;

typedef struct {
    BodyIndex a, b;
} BodyTie;

/* Where a joint holds its bodies, or how that changes. */
typedef struct {
    Vec2 anchor_a, anchor_b;
    double length, reference_angle;
} JointLayout;

/* The joint's own layout is that of the step's middle, and goes along a parabola through it. */
typedef struct {
    JointLayout rate, bend; /* the first and second derivatives there */
    bool moves;             /* any of them is not 0 */
    bool is_tuned;
} JointTrend;

/* The first member of its owner's struct. */
typedef struct Varying Varying;

struct Varying {
    /* Called for each thruster that is held, whenever forces are found. */
    void (*tune_thruster)(Varying *varying, ControlIndex control, const Instant *instant,
                          ControlParameters *parameters);
    Guidance (*guide)(Varying *varying, BodyIndex body, const Instant *instant);

    /* These alter the numbers that they are given, which are those of the step's middle. A joint has only its
     * `constant`, `damping` and `motor_speed`, and keeps them where it is not solved directly. */
    void (*tune_gravity)(Varying *varying, const Instant *instant, Vec2 *gravity);
    void (*tune_area)(Varying *varying, AreaIndex area, const Instant *instant, AreaParameters *parameters);
    void (*tune_joint)(Varying *varying, JointIndex joint, const Instant *instant,
                       JointParameters *parameters);

    bool gravity_is_tuned;
    const bool *tuned_areas;  /* by area, or NULL */
    const JointTrend *trends; /* by joint, or NULL */

    const BodyIndex *guided;
    int guided_count;

    /* Bodies whose forces depend on each other, and so must take their substeps together. */
    const BodyTie *ties;
    int tie_count;
};

void world_step_varying(World *world, Varying *varying);

/* Shows bodies to the world's reports where they are not, until it is freed. Nothing else may be done to the
 * world meanwhile. */
typedef struct Pretence Pretence;

Pretence *pretence_new(World *world);
void pretence_free(Pretence *pretence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pretence, pretence_free)

void pretend_at(Pretence *pretence, BodyIndex body, const Instant *instant);
void pretend_later(Pretence *pretence, BodyIndex body, double time, Vec2 acceleration,
                   double angular_acceleration);
