/* Turning a joint's parameters into the forms that the step reads. */
#include "dynamics/model/model.h"

static const Fittings NO_FITTINGS = {0};

static bool is_bare(const JointParameters *parameters)
{
    switch (parameters->kind) {
    case JOINT_HINGE:
        return !parameters->limits.given && !(parameters->motor_max > 0);
    case JOINT_LINK:
    case JOINT_ROD:
    case JOINT_ROPE:
    case JOINT_SPRING:
    case JOINT_WELD:
        return true;
    default:
        return false;
    }
}

static const Fittings *store_fittings(Blueprint *blueprint, const JointParameters *parameters)
{
    Fittings *fittings = g_new(Fittings, 1);
    *fittings = (Fittings){
        .limits = parameters->limits,
        .motor = {parameters->motor_speed, parameters->motor_max},
        .axis = vec2_unit_or(parameters->axis, vec2(1, 0)),
        .ground_a = parameters->ground_a,
        .ground_b = parameters->ground_b,
        .taut = parameters->taut,
        .ratio = parameters->ratio,
        .max_force = parameters->max_force,
        .max_torque = parameters->max_torque,
        .correction_rate = parameters->correction_rate,
    };
    g_ptr_array_add(blueprint->fittings, fittings);
    return fittings;
}

static Vec2 from_pivot(const Blueprint *blueprint, BodyIndex body, Vec2 anchor)
{
    return body == NO_BODY ? anchor : vec2_sub(anchor, body_detail(blueprint, body)->pivot);
}

static PlainKind plain_kind(const JointModel *joint)
{
    if (joint->b == NO_BODY || joint->a == joint->b || joint->fittings != &NO_FITTINGS ||
        joint->kind == JOINT_WELD)
        return PLAIN_NOT;
    if (joint->kind == JOINT_HINGE)
        return PLAIN_PIN;
    return joint->constant > 0 && (joint->length > 0 || joint->kind == JOINT_SPRING) ? PLAIN_DISTANCE
                                                                                     : PLAIN_NOT;
}

static PlainJoint plain_form(const JointModel *joint, bool breakable)
{
    Vec2 anchor_a = joint->a == NO_BODY ? vec2(0, 0) : joint->anchor_a;
    return (PlainJoint){
        {(float)anchor_a.x, (float)anchor_a.y, (float)joint->anchor_b.x, (float)joint->anchor_b.y},
        (float)joint->length,
        (float)MIN(joint->constant, 1e30),
        (float)joint->damping,
        joint->kind == JOINT_ROPE ? 0 : INFINITY,
        joint->a,
        joint->b,
        .kind = (uint8_t)plain_kind(joint),
        .breakable = breakable,
    };
}

static double inverse_mass_of(const Blueprint *blueprint, BodyIndex body)
{
    return body == NO_BODY ? 0 : blueprint->bodies.items[body].inverse_mass;
}

static double turning_inverse_mass_of(const Blueprint *blueprint, BodyIndex body, Vec2 arm)
{
    return body == NO_BODY ? 0 : blueprint->bodies.items[body].inverse_inertia * vec2_length_squared(arm);
}

/* Sets `constant` and `damping` from a link's stiffness and the masses of its ends. */
static void link_prepare(const Blueprint *blueprint, const JointParameters *parameters, JointModel *joint)
{
    double inverse_mass = inverse_mass_of(blueprint, joint->a) + inverse_mass_of(blueprint, joint->b);
    if (inverse_mass == 0)
        inverse_mass = turning_inverse_mass_of(blueprint, joint->a, joint->anchor_a) +
                       turning_inverse_mass_of(blueprint, joint->b, joint->anchor_b);
    double mass = inverse_mass > 0 ? 1 / inverse_mass : 0;
    double share = parameters->stiffness;
    double frequency = share < 1 ? link_frequency(share) : 0;
    joint->constant = share < 1 ? mass * frequency * frequency : INFINITY;
    joint->damping = 2 * parameters->damping_ratio * mass * frequency;
}

int joint_bodies(const Blueprint *blueprint, const JointModel *joint, BodyIndex *bodies)
{
    BodyIndex ends[JOINT_MOST_BODIES] = {joint->a, NO_BODY, joint->b, NO_BODY};
    for (int side = 0; side < 2; side++) {
        if (joint->coupled[side] != NO_JOINT) {
            ends[2 * side] = blueprint->joints.items[joint->coupled[side]].a;
            ends[2 * side + 1] = blueprint->joints.items[joint->coupled[side]].b;
        }
    }
    int count = 0;
    for (int i = 0; i < JOINT_MOST_BODIES; i++)
        if (ends[i] != NO_BODY)
            bodies[count++] = ends[i];
    return count;
}

static double strength_of(OptionalNumber limit)
{
    return limit.given ? limit.value : INFINITY;
}

JointIndex blueprint_add_joint(Blueprint *blueprint, const JointParameters *parameters, BodyIndex a,
                               BodyIndex b)
{
    bool rigid = parameters->kind == JOINT_ROD || parameters->kind == JOINT_ROPE;
    JointModel joint = {
        .anchor_a = from_pivot(blueprint, a, parameters->anchor_a),
        .anchor_b = from_pivot(blueprint, b, parameters->anchor_b),
        .length = parameters->length.value,
        .reference_angle = parameters->reference_angle.value,
        .constant = rigid ? INFINITY : parameters->constant,
        .damping = parameters->damping,
        .breaking_force = strength_of(parameters->breaking_force),
        .breaking_torque = strength_of(parameters->breaking_torque),
        .fittings = is_bare(parameters) ? &NO_FITTINGS : store_fittings(blueprint, parameters),
        .a = a,
        .b = b,
        .coupled = {NO_JOINT, NO_JOINT},
        .kind = parameters->kind,
        .collide = parameters->collide,
        .solid = parameters->solid,
    };
    if (joint.kind == JOINT_LINK)
        link_prepare(blueprint, parameters, &joint);
    list_push(&blueprint->joints, joint);
    bool breakable = parameters->breaking_force.given || parameters->breaking_torque.given;
    list_push(&blueprint->plain_joints, plain_form(&joint, breakable));
    blueprint->has_breakable |= breakable;
    return blueprint->joints.count - 1;
}

void blueprint_couple_gear(Blueprint *blueprint, JointIndex gear, JointIndex joint_a, JointIndex joint_b)
{
    blueprint->joints.items[gear].coupled[0] = joint_a;
    blueprint->joints.items[gear].coupled[1] = joint_b;
}
