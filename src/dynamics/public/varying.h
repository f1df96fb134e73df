/* A step in which thrusters and kinematic bodies follow the caller's functions of time and of the bodies. */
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

/* The first member of its owner's struct. */
typedef struct Varying Varying;

struct Varying {
    /* Called for each thruster that is held, whenever forces are found. */
    void (*tune_thruster)(Varying *varying, ControlIndex control, const Instant *instant,
                          ControlParameters *parameters);
    Guidance (*guide)(Varying *varying, BodyIndex body, const Instant *instant);

    const BodyIndex *guided;
    int guided_count;

    /* Bodies whose forces depend on each other, and so must take their substeps together. */
    const BodyTie *ties;
    int tie_count;
};

void world_step_varying(World *world, Varying *varying);
