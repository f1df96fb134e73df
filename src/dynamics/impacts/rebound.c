/* The bounces of bodies that springs shake faster than a slice can follow.
 *
 * A parabola is no picture of such a body's path, and an impact worked out on one would make energy. So the
 * solvers hold its contacts at any speed, and it bounces only once the slice is over. */
#include "dynamics/impacts/rebound.h"

#include "dynamics/contacts/pieces.h"
#include "dynamics/contacts/plan.h"
#include "dynamics/state/contact-ledger.h"

/* In radians a slice. */
static const double VIBRATING = 0.5;

static bool has_linear_spring(const JointModel *joint)
{
    return (joint->kind == JOINT_LINK || joint->kind == JOINT_SPRING || joint->kind == JOINT_WHEEL) &&
           joint->constant < INFINITY;
}

/* The square of the angular frequency that its springs give it. */
static double springiness_of(const World *world, BodyIndex body)
{
    const Blueprint *blueprint = world->blueprint;
    double sum = 0;
    JointList joints = body_joints(blueprint, body);
    for (int i = 0; i < joints.count; i++) {
        const JointModel *joint = &blueprint->joints.items[joints.items[i]];
        if (has_linear_spring(joint))
            sum += joint->constant * body_model(world, body)->inverse_mass;
    }
    return sum;
}

bool body_vibrates(const World *world, BodyIndex body)
{
    return springiness_of(world, body) * world->slice * world->slice > VIBRATING * VIBRATING;
}

/* Along the normal, at a share of the way from the pair's first point to its second. */
static Row normal_row(const World *world, int index, double share)
{
    const Pair *pair = &world->collision.pairs.items[index];
    const Contact *contact = &world->collision.contacts.items[index];
    Vec2 arm = vec2_lerp(vec2_from_floats(contact->anchors[0]), vec2_from_floats(contact->anchors[1]), share);
    return pair_row(world, world->bodies.items, pair, vec2_add(world->bodies.items[pair->body_b].center, arm),
                    vec2_from_floats(contact->normal));
}

/* 0 if it will not bounce. */
static double approach_of(const World *world, int index)
{
    const Pair *pair = &world->collision.pairs.items[index];
    const Contact *contact = &world->collision.contacts.items[index];
    if (pair_restitution(world, pair) == 0 || contact->forces[0] + contact->forces[1] > 0)
        return 0;
    Row row = normal_row(world, index, contact->gaps[1] < contact->gaps[0]);
    double approach = -row_speed(&row, world->bodies.items);
    double resting = plan_resting_speed(world, pair->body_a, pair->body_b, vec2_from_floats(contact->normal));
    return approach > resting ? approach : 0;
}

void impacts_plan_rebounds(World *world)
{
    for (int i = 0; i < world->plan.rebounds.count; i++)
        world->plan.rebounds.items[i].approach = approach_of(world, world->plan.rebounds.items[i].pair);
}

/* The springs may have slowed it on the way, so it gets back no more than its share of what stopped it. */
static void rebound(World *world, Rebound planned)
{
    Contact *contact = &world->collision.contacts.items[planned.pair];
    double stopping = contact->impulses[0] + contact->impulses[1];
    if (!(stopping > 0) || planned.approach == 0)
        return;
    double share = contact->impulses[1] / stopping;
    Row row = normal_row(world, planned.pair, share);
    double restitution = pair_restitution(world, &world->collision.pairs.items[planned.pair]);
    double mass = 1 / row_inverse_mass(&row, world->blueprint->bodies.items);
    /* What arrived in the last substep has not been stopped altogether. */
    double lacking = -mass * row_speed(&row, world->bodies.items);
    double impulse = MAX(lacking + restitution * MIN(mass * planned.approach, stopping + MAX(lacking, 0)), 0);
    memset(contact->forces, 0, sizeof contact->forces);
    for (const RowTerm *term = row.terms; term < row.terms + row.count; term++) {
        const BodyModel *model = body_model(world, term->body);
        BodyState *body = &world->bodies.items[term->body];
        body->velocity = vec2_add_scaled(body->velocity, term->linear, impulse * model->inverse_mass);
        body->spin += term->angular * impulse * model->inverse_inertia;
    }
    contact_ledger_add_normal(world, &row, impulse);
    contact->impulses[0] += (float)(impulse * (1 - share));
    contact->impulses[1] += (float)(impulse * share);
}

void impacts_rebound(World *world)
{
    for (int i = 0; i < world->plan.rebounds.count; i++)
        rebound(world, world->plan.rebounds.items[i]);
}
