/* Everything about a world that a step never changes. Worlds and their copies share one. */
#pragma once

#include "parameters/parameters.h"

/* Positions in the order of adding, from 0. A particle is a body to the solver, and a link is a joint. */
typedef int32_t BodyIndex;
typedef int32_t JointIndex;
typedef int32_t AreaIndex;
typedef int32_t ControlIndex;

/* A piece is one convex part of a shape, one segment of a surface, or a solid link. */
typedef int32_t PieceIndex;

/* As the end of a joint, NO_BODY is the world. */
enum {
    NO_BODY = -1,
    NO_JOINT = -1,
};

typedef struct Blueprint Blueprint;

Blueprint *blueprint_new(const WorldParameters *parameters);
Blueprint *blueprint_ref(Blueprint *blueprint);
void blueprint_unref(Blueprint *blueprint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blueprint, blueprint_unref)

/* Each of these copies what it is given, and takes only indices that exist already. None may be called
 * once a world has been made from the blueprint. */

BodyIndex blueprint_add_body(Blueprint *blueprint, const BodyParameters *parameters, Kinematics start,
                             const BodyShape *shapes, int shape_count);
BodyIndex blueprint_add_particle(Blueprint *blueprint, const ParticleParameters *parameters,
                                 Kinematics start);

/* Adds a body or particle just as another blueprint has it, which is quicker than cutting and weighing it
 * again. NO_BODY, with nothing added, for one that has seams. */
BodyIndex blueprint_repeat_body(Blueprint *blueprint, const Blueprint *other, BodyIndex body);

JointIndex blueprint_add_joint(Blueprint *blueprint, const JointParameters *parameters, BodyIndex a,
                               BodyIndex b);

/* Makes a gear couple the coordinates of hinges or sliders; NO_JOINT leaves a side as its body's angle. */
void blueprint_couple_gear(Blueprint *blueprint, JointIndex gear, JointIndex joint_a, JointIndex joint_b);

AreaIndex blueprint_add_area(Blueprint *blueprint, const AreaParameters *parameters, BodyIndex follows);
void blueprint_add_gas(Blueprint *blueprint, const GasParameters *parameters, const BodyIndex *ring,
                       int count);

typedef struct {
    const BodyIndex *bodies;  /* of a thruster or mover */
    const JointIndex *joints; /* of a drive */
    int count;
    BodyIndex along_from; /* a thruster's line; NO_BODY when it has a direction */
    BodyIndex along_to;
} ControlTargets;

/* A control starts released. */
ControlIndex blueprint_add_control(Blueprint *blueprint, const ControlParameters *parameters,
                                   ControlTargets targets);
