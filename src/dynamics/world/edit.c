/* Carrying a run over into the world of a changed blueprint. */
#include "dynamics/contacts/refresh.h"
#include "dynamics/state/bodies.h"
#include "dynamics/world/world.h"

/* A body that kept its number of pieces is taken to have kept their order. */
static PieceIndex piece_after_edit(const World *world, const World *old, const BodyIndex *new_bodies,
                                   PieceIndex piece)
{
    const Piece *model = piece_model(old, piece);
    if (model->kind == PIECE_LINK || new_bodies[model->body] == NO_BODY)
        return -1;
    PieceRange before = body_model(old, model->body)->pieces;
    PieceRange after = body_model(world, new_bodies[model->body])->pieces;
    return before.count == after.count ? after.first + piece - before.first : -1;
}

World *world_new_after(Blueprint *blueprint, const World *old, const BodyIndex *old_bodies,
                       const JointIndex *old_joints)
{
    World *world = world_new_unplaced(blueprint);
    world_set_threads(world, old->threads);
    g_autofree BodyIndex *new_bodies = g_new(BodyIndex, (guint)old->bodies.count);
    for (BodyIndex body = 0; body < old->bodies.count; body++)
        new_bodies[body] = NO_BODY;
    for (BodyIndex body = 0; body < world->bodies.count; body++) {
        if (old_bodies[body] == NO_BODY)
            continue;
        new_bodies[old_bodies[body]] = body;
        body_take_over(world, body, old, old_bodies[body]);
        world->ledger.contacts.items[body] = old->ledger.contacts.items[old_bodies[body]];
    }
    for (JointIndex joint = 0; joint < world->blueprint->joints.count; joint++)
        if (old_joints[joint] != NO_JOINT &&
            joint_model(world, joint)->kind == joint_model(old, old_joints[joint])->kind)
            world->joints.items[joint] = old->joints.items[old_joints[joint]];

    GrabReport grab = world_grab_report(old);
    if (grab.body != NO_BODY && new_bodies[grab.body] != NO_BODY) {
        world_grab(world, new_bodies[grab.body], grab.point);
        world_move_grab(world, grab.target);
    }

    int count = 0;
    g_autofree SavedPair *contacts = save_pairs(old, &count);
    for (int i = 0; i < count; i++) {
        Pair *pair = &contacts[i].pair;
        pair->piece_a = piece_after_edit(world, old, new_bodies, pair->piece_a);
        pair->piece_b = piece_after_edit(world, old, new_bodies, pair->piece_b);
    }
    refresh_from(world, contacts, count);
    thread_pool_park(world->pool);
    return world;
}
