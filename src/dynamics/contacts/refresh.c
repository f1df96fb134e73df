/* Finding the contacts again after something other than a step has moved the bodies. */
#include "dynamics/contacts/refresh.h"

#include "dynamics/contacts/broad-phase.h"
#include "dynamics/contacts/narrow-phase.h"
#include "dynamics/contacts/pair-list.h"
#include "dynamics/contacts/pieces.h"
#include "dynamics/state/sleep.h"

#include <stdlib.h>

static int compare_saved_pairs(gconstpointer first, gconstpointer second)
{
    const Pair *a = &((const SavedPair *)first)->pair;
    const Pair *b = &((const SavedPair *)second)->pair;
    return a->piece_a != b->piece_a ? a->piece_a - b->piece_a : a->piece_b - b->piece_b;
}

static void inherit(World *world, int index, const SavedPair *old)
{
    Pair *pair = &world->collision.pairs.items[index];
    pair->flags |= old->pair.flags & (PAIR_TOUCHING | PAIR_PASSING | PAIR_LET_THROUGH);
    pair->count = old->pair.count;
    memcpy(pair->ids, old->pair.ids, sizeof pair->ids);
    if (pair->count == 0)
        return;

    /* The friction is looked up again, as the material may have changed. */
    Contact contact = old->contact;
    contact.parting_speed = pair_parting_speed(world, pair);
    pair->flags |= old->pair.flags & PAIR_SLIPPING;
    contact.friction = (float)pair_friction(world, pair, (pair->flags & PAIR_SLIPPING) != 0);
    *pairs_attach_contact(world, index) = contact;
}

/* Being put somewhere is not an event. */
static void find_points_quietly(World *world)
{
    narrow_phase_update(world, false);
    world->status.contacts = CONTACTS_FRESH;
}

void refresh_from(World *world, SavedPair *old, int count)
{
    if (world->status.statics_stale)
        broad_phase_place_statics(world);
    world->status.statics_stale = false;
    broad_phase_restart(world);
    if (count > 0) {
        qsort(old, (size_t)count, sizeof *old, compare_saved_pairs);
        for (int i = 0; i < world->collision.pairs.count; i++) {
            SavedPair wanted = {world->collision.pairs.items[i]};
            const SavedPair *found = bsearch(&wanted, old, (size_t)count, sizeof *old, compare_saved_pairs);
            if (found != NULL)
                inherit(world, i, found);
        }
    }
    find_points_quietly(world);
}

SavedPair *save_pairs(const World *world, int *count)
{
    SavedPair *contacts = g_new(SavedPair, (guint)world->collision.pairs.count);
    *count = 0;
    for (int i = 0; i < world->collision.pairs.count; i++) {
        if (i < world->collision.contacts.count)
            contacts[(*count)++] =
                (SavedPair){world->collision.pairs.items[i], world->collision.contacts.items[i]};
        else if (world->collision.pairs.items[i].flags & (PAIR_PASSING | PAIR_LET_THROUGH))
            contacts[(*count)++] = (SavedPair){world->collision.pairs.items[i]};
    }
    return contacts;
}

static void refresh_poses(World *world)
{
    int count = 0;
    g_autofree SavedPair *old = save_pairs(world, &count);
    refresh_from(world, old, count);
}

/* Faster bodies need wider margins. */
static void refresh_speeds(World *world)
{
    sleep_list_awake(world);
    for (int i = 0; i < world->sleep.awake.count; i++)
        world->solver.starts.items[world->sleep.awake.items[i]] =
            world->bodies.items[world->sleep.awake.items[i]];
    broad_phase_update(world);
    find_points_quietly(world);
}

void world_refresh_contacts(World *world)
{
    if (world->status.contacts == CONTACTS_STALE_POSES)
        refresh_poses(world);
    else if (world->status.contacts == CONTACTS_STALE_SPEEDS)
        refresh_speeds(world);
    thread_pool_park(world->pool);
}
