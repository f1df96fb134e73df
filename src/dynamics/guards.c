/* What happens when forces grow past all reason: walls win, joints break, and a blow-up stops the world. */
#include "dynamics/pieces.h"
#include "dynamics/stages.h"

/* As a share of the pair's size. */
static const double DEEPEST_CRUSH = 0.15;

/* Single precision ends at 3e38, and squares of this must not reach the end of double precision. */
static const double LARGEST_VALUE = 1e30;

static void guard_wall(World *world, const Pair *pair, const Touch *touch)
{
    bool a_moves = body_model(world, pair->body_b)->motion == MOTION_STATIC;
    BodyIndex index = a_moves ? pair->body_a : pair->body_b;
    BodyState *body = &world->bodies.items[index];
    const BodyState *start = &world->starts.items[index];
    Vec2 outward = vec2_scale(vec2_from_floats(touch->normal), a_moves ? -1 : 1);
    Vec2 offset = a_moves ? vec2_from_floats(touch->offset) : vec2(0, 0);
    double moved = vec2_dot(vec2_sub(body->center, start->center), outward);
    /* Past a small turn, the corners that the points stood for are elsewhere. */
    double turned = CLAMP(body->angle - start->angle, -0.2, 0.2);

    double excess = 0;
    for (int i = 0; i < pair->count; i++) {
        Vec2 arm = vec2_add(vec2_from_floats(touch->anchors[i]), offset);
        double gap = touch->gaps[i] + moved + turned * vec2_cross(arm, outward);
        if (touch->forces[i] > 0)
            excess = MAX(excess, MIN(touch->gaps[i], -DEEPEST_CRUSH * pair->size) - gap);
    }
    if (excess <= 0 || body_model(world, index)->inverse_mass == 0)
        return;
    body->center = vec2_add_scaled(body->center, outward, excess);
    body->velocity = vec2_add_scaled(body->velocity, outward, -MIN(vec2_dot(body->velocity, outward), 0));
}

void guard_walls(World *world)
{
    for (int i = 0; i < world->walls.count; i++)
        guard_wall(world, &world->pairs.items[world->walls.items[i]],
                   &world->touches.items[world->walls.items[i]]);
}

bool guard_blow_up(World *world)
{
    for (int i = 0; i < world->awake.count; i++) {
        const BodyState *body = &world->bodies.items[world->awake.items[i]];
        double sum = fabs(body->center.x) + fabs(body->center.y) + fabs(body->angle) +
                     fabs(body->velocity.x) + fabs(body->velocity.y) + fabs(body->spin);
        if (G_LIKELY(sum < LARGEST_VALUE))
            continue;

        /* The world stops where it last made sense, without the forces that did not. */
        world->status.blown_up = world->awake.items[i];
        for (int j = 0; j < world->awake.count; j++)
            world->bodies.items[world->awake.items[j]] = world->starts.items[world->awake.items[j]];
        for (JointIndex joint = 0; joint < world->joints.count; joint++)
            world->joints.items[joint] = (JointState){.broken = world->joints.items[joint].broken};
        list_resize_zeroed(&world->ledgers, world->ledgers.count);
        refresh_from(world, NULL, 0);
        return true;
    }
    return false;
}

void guard_joint_strength(World *world)
{
    const Blueprint *blueprint = world->blueprint;
    for (JointIndex joint = 0; blueprint->has_breakable && joint < blueprint->joints.count; joint++) {
        if (!blueprint->plain_joints.items[joint].breakable || world->joints.items[joint].broken)
            continue;
        const JointModel *model = joint_model(world, joint);
        JointReport report = world_joint(world, joint);
        double force = MAX(vec2_length(report.force_a), vec2_length(report.force_b));
        if (force <= model->parameters.breaking_force.value)
            continue;

        world->joints.items[joint] = (JointState){.broken = true};
        /* Its two ends may meet from now on, and its segment is gone. */
        world->status.contacts = CONTACTS_STALE_POSES;
        WorldEvent event = {EVENT_JOINT_BROKE,
                            model->a,
                            model->b,
                            joint,
                            vec2_lerp(report.anchor_a, report.anchor_b, 0.5),
                            .impulse = force / blueprint->parameters.rate};
        list_push(&world->events, event);
    }
    world_refresh_contacts(world);
}
