/* Keeping a tangled linkage from blowing up.
 *
 * Links that turn by a radian in a slice outrun their contacts' normals, and then contacts and joints fight.
 * An island that nothing drives can gain only the work of the outside forces, so a surge far past that is
 * taken out of its velocities. A wall takes the momentum. Without one, its motion as a whole is spared. */
#include "dynamics/forces/controls.h"
#include "dynamics/iterative/solver.h"
#include "dynamics/state/contact-ledger.h"
#include "dynamics/state/islands.h"

/* A surge is more than this share of what it may have, and would lift it by more than its thinnest part. */
static const double LEAST_SURGE = 0.05;

static bool may_surge(const SoftIsland *island)
{
    return island->jointed && island->touching && island->has_choice && island->bobbing_rate == 0;
}

static int island_index(const World *world, BodyIndex body)
{
    return world->solver.iterative->grouping.tallies.items[body + 1].island;
}

/* NULL unless the body's island is still thought to surge. */
static Surge *surge_of(const World *world, BodyIndex body)
{
    Surge *surges = world->solver.iterative->grouping.surges.items;
    return body != NO_BODY && surges[island_index(world, body)].suspect ? &surges[island_index(world, body)]
                                                                        : NULL;
}

static double inertia_of(const BodyModel *model)
{
    return model->inverse_inertia > 0 ? 1 / model->inverse_inertia : 0;
}

static double kinetic_energy(const BodyModel *model, const BodyState *body)
{
    return (model->mass * vec2_length_squared(body->velocity) + inertia_of(model) * body->spin * body->spin) /
           2;
}

static void add_body(const World *world, BodyIndex index, Surge *surge)
{
    const BodyModel *model = body_model(world, index);
    const BodyState *start = &world->solver.starts.items[index], *body = &world->bodies.items[index];
    Acceleration outside = world->forces.accelerations.items[index];
    surge->before += kinetic_energy(model, start);
    surge->after += kinetic_energy(model, body);
    surge->work += model->mass * vec2_dot(outside.linear, vec2_sub(body->center, start->center)) +
                   inertia_of(model) * outside.angular * (body->angle - start->angle);

    surge->origin = surge->mass > 0 ? surge->origin : body->center;
    Vec2 arm = vec2_sub(body->center, surge->origin);
    surge->mass += model->mass;
    surge->moment = vec2_add_scaled(surge->moment, arm, model->mass);
    surge->inertia += inertia_of(model) + model->mass * vec2_length_squared(arm);
    surge->momentum = vec2_add_scaled(surge->momentum, body->velocity, model->mass);
    surge->angular_momentum += inertia_of(model) * body->spin + model->mass * vec2_cross(arm, body->velocity);
}

static double allowed_energy(const Surge *surge)
{
    return surge->before + MAX(surge->work, 0);
}

static bool find_suspects(World *world)
{
    Grouping *grouping = &world->solver.iterative->grouping;
    const SoftIsland *islands = grouping->islands.items;
    bool any = false;
    for (int i = 0; i < grouping->islands.count && !any; i++)
        any = may_surge(&islands[i]);
    if (!any)
        return false;

    list_resize_zeroed(&grouping->surges, grouping->islands.count);
    for (int i = 0; i < grouping->movers.count; i++) {
        BodyIndex body = grouping->movers.items[i];
        if (may_surge(&islands[island_index(world, body)]) && world->solver.solved.items[body])
            add_body(world, body, &grouping->surges.items[island_index(world, body)]);
    }
    any = false;
    for (int i = 0; i < grouping->islands.count; i++) {
        Surge *surge = &grouping->surges.items[i];
        surge->wall = NO_BODY;
        surge->suspect = surge->after >
                         (1 + LEAST_SURGE) * allowed_energy(surge) + islands[i].weight * islands[i].thinnest;
        any |= surge->suspect;
    }
    return any;
}

static bool any_driver(const World *world, const BodyIndex *bodies, int count)
{
    for (int i = 0; i < count; i++)
        if (bodies[i] != NO_BODY && !body_is_movable(body_model(world, bodies[i])) &&
            body_is_awake(world, bodies[i]))
            return true;
    return false;
}

static bool joint_can_work(const World *world, JointIndex joint)
{
    BodyIndex bodies[JOINT_MOST_BODIES];
    JointFrame frame = controls_joint_frame(world, joint);
    Row rows[JOINT_MOST_ROWS];
    for (int i = joint_make_rows(&frame, rows); i-- > 0;)
        if (rows[i].kind == ROW_SPRING || (rows[i].kind == ROW_DRIVE && rows[i].speed != 0))
            return true;
    return any_driver(world, bodies, joint_bodies(world->blueprint, frame.model, bodies));
}

static void excuse_the_driven(World *world)
{
    const BodyIndex *owner = world->solver.iterative->grouping.owners.items;
    for (int i = 0; i < world->plan.contacts.count; i++, owner++) {
        Surge *surge = surge_of(world, *owner);
        if (surge == NULL)
            continue;
        const Pair *pair = &world->collision.pairs.items[world->plan.contacts.items[i]];
        const Contact *contact = &world->collision.contacts.items[world->plan.contacts.items[i]];
        BodyIndex bodies[JOINT_MOST_BODIES];
        int count = pair_bodies(world, pair, bodies);
        surge->suspect = !any_driver(world, bodies, count);
        for (int j = 0; j < count && contact->impulses[0] + contact->impulses[1] > 0; j++)
            if (!body_is_movable(body_model(world, bodies[j])))
                surge->wall = MAX(surge->wall, bodies[j]);
    }
    for (int i = 0; i < world->plan.joints.count; i++, owner++) {
        Surge *surge = surge_of(world, *owner);
        if (surge != NULL && joint_can_work(world, world->plan.joints.items[i]))
            surge->suspect = false;
    }
}

static void calm_body(World *world, BodyIndex index, const Surge *surge)
{
    BodyState *body = &world->bodies.items[index];
    Velocity spared = {0};
    double spared_energy = 0;
    if (surge->wall == NO_BODY) {
        Vec2 center = vec2_scale(surge->moment, 1 / surge->mass);
        Vec2 drift = vec2_scale(surge->momentum, 1 / surge->mass);
        double inertia = surge->inertia - vec2_dot(surge->moment, center);
        spared.angular =
            inertia > 0 ? (surge->angular_momentum - vec2_cross(center, surge->momentum)) / inertia : 0;
        Vec2 arm = vec2_sub(vec2_sub(body->center, surge->origin), center);
        spared.linear = vec2_add_scaled(drift, vec2_left(arm), spared.angular);
        spared_energy = (vec2_dot(surge->momentum, drift) + inertia * spared.angular * spared.angular) / 2;
    }
    double room = allowed_energy(surge) - spared_energy;
    double lost = room > 0 ? 1 - sqrt(room / (surge->after - spared_energy)) : 1;

    const BodyModel *model = body_model(world, index);
    Vec2 change = vec2_scale(vec2_sub(spared.linear, body->velocity), lost);
    body->velocity = vec2_add(body->velocity, change);
    if (model->inverse_inertia > 0)
        body->spin += lost * (spared.angular - body->spin);
    contact_ledger_add(world, index, vec2(0, 0), vec2_scale(change, model->mass));
    if (surge->wall != NO_BODY)
        contact_ledger_add(world, surge->wall, vec2(0, 0), vec2_scale(change, -model->mass));
}

void surges_calm(World *world)
{
    if (!find_suspects(world))
        return;
    excuse_the_driven(world);
    const IndexList *movers = &world->solver.iterative->grouping.movers;
    for (int i = 0; i < movers->count; i++) {
        const Surge *surge = surge_of(world, movers->items[i]);
        if (surge != NULL && world->solver.solved.items[movers->items[i]])
            calm_body(world, movers->items[i], surge);
    }
}
