/* What the lane kernels for joints share: two anchors that turn with their bodies. */
#pragma once

#include "dynamics/iterative/lanes.h"

typedef struct {
    Lanes x, y;
} LaneVec2;

typedef struct {
    LaneEnd a, b;
    LaneVec2 offset;       /* from a's centre to b's, at the start of the slice */
    LaneVec2 arm_a, arm_b; /* likewise */
    /* What the next kick will repeat. It is put right for how the joint has turned since. */
    Lanes moment_a, moment_b;
    Lanes easing;
} LaneAnchors;

/* The anchors now. */
typedef struct {
    LaneVec2 arm_a, arm_b;
    LaneVec2 apart; /* from anchor a to anchor b */
} LaneSpan;

LANE_INLINE Lanes lanes_cross(LaneVec2 a, LaneVec2 b)
{
    return a.x * b.y - a.y * b.x;
}

LANE_INLINE Lanes mending_rate(const LaneAnchors *anchors, Softness soft)
{
    return lanes_choose(anchors->easing > 1, NO_LANES + HUB_RATE * soft.rate, NO_LANES + soft.rate);
}

/* By the tangent of the half angle, which keeps the length whatever the series misses. */
LANE_INLINE LaneVec2 lanes_turn(LaneVec2 v, Lanes angle)
{
    Lanes square = angle * angle;
    Lanes tangent = angle * (0.5F + square * (1 / 24.0F + square * (1 / 240.0F)));
    Lanes twice = 2 / (1 + tangent * tangent);
    Lanes c = twice - 1;
    Lanes s = twice * tangent;
    return (LaneVec2){c * v.x - s * v.y, s * v.x + c * v.y};
}

LANE_INLINE LaneSpan anchors_now(const LaneAnchors *anchors, const LaneBodies *a, const LaneBodies *b,
                                 bool has_arms)
{
    LaneSpan span = {.apart = {anchors->offset.x + (b->x - a->x), anchors->offset.y + (b->y - a->y)}};
    if (has_arms) {
        span.arm_a = lanes_turn(anchors->arm_a, a->angle);
        span.arm_b = lanes_turn(anchors->arm_b, b->angle);
        span.apart.x += span.arm_b.x - span.arm_a.x;
        span.apart.y += span.arm_b.y - span.arm_a.y;
    }
    return span;
}

/* Returns whether any anchor is off its body's centre. An empty lane borrows the first joint's shape, and
 * has no bodies. `joints` receives each lane's joint. */
LANE_INLINE bool anchors_gather(const World *world, const int32_t *members, LaneAnchors *anchors,
                                int32_t *joints)
{
    const IterativeSolver *solver = world->solver.iterative;
    static const BodyState ground = {.rotation = {1, 0}};
    float placings[WIDTH][8];
    int32_t offsets[WIDTH];
    int32_t plain_offsets[WIDTH];
    EACH_LANE
    {
        bool used = members[lane] != NO_MEMBER;
        joints[lane] = members[used ? lane : 0];
        const PlainJoint *joint = &world->blueprint->plain_joints.items[joints[lane]];
        lane_end_set(&anchors->a, solver, lane, used ? joint->a : NO_BODY);
        lane_end_set(&anchors->b, solver, lane, used ? joint->b : NO_BODY);
        anchors->easing[lane] = joint->easing;
        const BodyState *a = joint->a == NO_BODY ? &ground : &world->bodies.items[joint->a];
        const BodyState *b = &world->bodies.items[joint->b];
        Vec2 from = joint->a == NO_BODY ? joint_model(world, joints[lane])->anchor_a : a->center;
        Quad turns = {(float)a->rotation.c, (float)a->rotation.s, (float)b->rotation.c, (float)b->rotation.s};
        Quad offset = {(float)(b->center.x - from.x), (float)(b->center.y - from.y), 0, 0};
        memcpy(placings[lane], &turns, sizeof turns);
        memcpy(placings[lane] + 4, &offset, sizeof offset);
        offsets[lane] = lane * (int32_t)sizeof placings[0];
        plain_offsets[lane] = joints[lane] * (int32_t)sizeof(PlainJoint);
    }
    LaneQuad turns = gather(RECORDS(placings, offsets));
    LaneQuad offset = gather(RECORDS(placings[0] + 4, offsets));
    LaneQuad local = gather(RECORDS(world->blueprint->plain_joints.items->anchors, plain_offsets));
    anchors->offset = (LaneVec2){offset.x, offset.y};
    anchors->arm_a = (LaneVec2){turns.x * local.x - turns.y * local.y, turns.y * local.x + turns.x * local.y};
    anchors->arm_b = (LaneVec2){turns.z * local.z - turns.w * local.w, turns.w * local.z + turns.z * local.w};
    return lanes_bits((local.x != 0) | (local.y != 0) | (local.z != 0) | (local.w != 0)) != 0;
}

/* The first rows' forces, for the batch's joints. */
LANE_INLINE LaneQuad joint_forces(const World *world, const int32_t *joints)
{
    int32_t offsets[WIDTH];
    EACH_LANE offsets[lane] = joints[lane] * (int32_t)sizeof(JointState);
    return gather(RECORDS(world->joints.items->forces, offsets));
}

/* Keeps a row's impulse as the force to start the next slice from. */
LANE_INLINE void keep_joint_force(World *world, const int32_t *members, int row, Lanes impulse)
{
    Lanes force = impulse * world->solver.iterative->inverse_substep;
    JointState *joints = world->joints.items;
    EACH_LANE if (members[lane] != NO_MEMBER) joints[members[lane]].forces[row] = force[lane];
}

/* Adds the slice's impulse on b, and its opposite on a, to the joints' ledgers. */
LANE_INLINE void record_joint_impulse(World *world, const int32_t *members, LaneVec2 total)
{
    LaneQuad rows = transpose((LaneQuad){-total.x, -total.y, total.x, total.y});
    JointState *joints = world->joints.items;
    EACH_LANE if (members[lane] != NO_MEMBER)
        add_to_quad(&joints[members[lane]].ledger, lane_row(rows, lane));
}
