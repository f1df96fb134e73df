/* Keeping crushed bodies out of walls. */
#include "dynamics/contacts/crush.h"

#include "dynamics/state/contact-ledger.h"

/* As a share of the pair's size. */
static const double DEEPEST_CRUSH = 0.15;

static void push_out_of_wall(World *world, const Pair *pair, const Contact *contact)
{
    bool a_moves = body_model(world, pair->body_b)->motion == MOTION_STATIC;
    BodyIndex index = a_moves ? pair->body_a : pair->body_b;
    BodyState *body = &world->bodies.items[index];
    const BodyState *start = &world->solver.starts.items[index];
    Vec2 outward = vec2_scale(vec2_from_floats(contact->normal), a_moves ? -1 : 1);
    Vec2 offset = a_moves ? vec2_from_floats(contact->offset) : vec2(0, 0);
    double moved = vec2_dot(vec2_sub(body->center, start->center), outward);
    /* Past a small turn, the corners that the points stood for are elsewhere. */
    double turned = CLAMP(body->angle - start->angle, -0.2, 0.2);

    double excess = 0;
    for (int i = 0; i < pair->count; i++) {
        Vec2 arm = vec2_add(vec2_from_floats(contact->anchors[i]), offset);
        double gap = contact->gaps[i] + moved + turned * vec2_cross(arm, outward);
        if (contact->forces[i] > 0 || contact->gaps[i] <= 0)
            excess = MAX(excess, MIN(contact->gaps[i], -DEEPEST_CRUSH * pair->size) - gap);
    }
    if (excess <= 0 || body_model(world, index)->inverse_mass == 0)
        return;
    body->center = vec2_add_scaled(body->center, outward, excess);
    Vec2 change = vec2_scale(outward, -MIN(vec2_dot(body->velocity, outward), 0));
    body->velocity = vec2_add(body->velocity, change);
    Vec2 impulse = vec2_scale(change, body_model(world, index)->mass);
    contact_ledger_add(world, index, impulse, vec2(0, 0));
    contact_ledger_add(world, a_moves ? pair->body_b : pair->body_a, vec2_negate(impulse), vec2(0, 0));
}

void push_out_of_walls(World *world)
{
    for (int i = 0; i < world->plan.walls.count; i++)
        push_out_of_wall(world, &world->collision.pairs.items[world->plan.walls.items[i]],
                         &world->collision.contacts.items[world->plan.walls.items[i]]);
}
