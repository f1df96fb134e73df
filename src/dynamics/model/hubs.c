/* Easing the sweeps at hubs: bodies that are light beside the many that hold or press them.
 *
 * Each constraint's correction mostly moves the hub, and so undoes the others'. Since every substep starts
 * from the last one's impulses, that overshoot would grow without end. So a hub's constraints take it for
 * lighter than it is (mass splitting; Tonge et al. 2012), which makes each of them correct less at a time. */
#include "dynamics/model/model.h"

/* A body's load is how many times over one sweep corrects it. Inside a net of equal masses it is 2. */
static const double MOST_JOINT_LOAD = 2.5;
static const double EASED_JOINT_LOAD = 1.6;

enum {
    SPLITTING_ROUNDS = 12
};

/* The speed that a unit impulse gives each anchor, across its arm. */
typedef struct {
    double a, b;
} InverseMasses;

static double inverse_mass_at(const Blueprint *blueprint, BodyIndex body, Vec2 arm)
{
    if (body == NO_BODY)
        return 0;
    const BodyModel *model = &blueprint->bodies.items[body];
    return model->inverse_mass + model->inverse_inertia * vec2_length_squared(arm);
}

static InverseMasses inverse_masses_of(const Blueprint *blueprint, const JointModel *joint)
{
    return (InverseMasses){inverse_mass_at(blueprint, joint->a, joint->anchor_a),
                           inverse_mass_at(blueprint, joint->b, joint->anchor_b)};
}

/* How much it holds, with a hinge as 1. */
static double hold_of(JointKind kind)
{
    switch (kind) {
    case JOINT_HINGE:
    case JOINT_WHEEL:
        return 1;
    case JOINT_WELD:
    case JOINT_SLIDER:
    case JOINT_FRICTION:
    case JOINT_SERVO:
        return 1.5;
    default:
        return 0.5;
    }
}

/* With the body taken as `split` times lighter. */
static double load_on(const Blueprint *blueprint, BodyIndex body, double split)
{
    double load = 0;
    JointList joints = body_joints(blueprint, body);
    for (int i = 0; i < joints.count; i++) {
        const JointModel *joint = &blueprint->joints.items[joints.items[i]];
        InverseMasses ends = inverse_masses_of(blueprint, joint);
        double own = joint->a == body ? ends.a : ends.b;
        /* Even joints that hold only one direction each all pull on the same spin. */
        double hold = hold_of(joint->kind);
        double linear = blueprint->bodies.items[body].inverse_mass;
        if (own > 0)
            load += (hold * linear + MAX(hold, 1) * (own - linear)) / (ends.a + ends.b + (split - 1) * own);
    }
    return load;
}

static double split_of(const Blueprint *blueprint, BodyIndex body)
{
    double split = 1;
    if (load_on(blueprint, body, split) > MOST_JOINT_LOAD)
        for (int round = 0; round < SPLITTING_ROUNDS; round++)
            split *= load_on(blueprint, body, split) / EASED_JOINT_LOAD;
    return split;
}

static void ease_joint(Blueprint *blueprint, JointIndex index)
{
    const double *splits = blueprint->splits.items;
    const JointModel *joint = &blueprint->joints.items[index];
    InverseMasses ends = inverse_masses_of(blueprint, joint);
    double eased =
        (ends.a > 0 ? splits[joint->a] * ends.a : 0) + (ends.b > 0 ? splits[joint->b] * ends.b : 0);
    blueprint->plain_joints.items[index].easing = eased > 0 ? (float)(eased / (ends.a + ends.b)) : 1;
}

void blueprint_ease_hubs(Blueprint *blueprint, const IndexList *bodies)
{
    for (int i = 0; i < bodies->count; i++)
        blueprint->splits.items[bodies->items[i]] = split_of(blueprint, bodies->items[i]);
    for (int i = 0; i < bodies->count; i++) {
        JointList joints = body_joints(blueprint, bodies->items[i]);
        for (int j = 0; j < joints.count; j++)
            ease_joint(blueprint, joints.items[j]);
    }
}
