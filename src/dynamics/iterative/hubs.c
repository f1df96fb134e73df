/* Mass splitting for bodies that many heavier ones press. model/hubs.c gives the reasons. */
#include "dynamics/iterative/solver.h"

/* A body's load is 3 inside a pile of equal masses. Easing begins there, well below where contacts start to
 * ring. */
static const float MOST_CONTACT_LOAD = 3;
static const double RINGING_CONTACT_LOAD = 4.5;
static const float CONTACT_LOAD_A_SPLIT = 0.7F;

/* No body has more contacts than there are colours, which spares a pile of like bodies the count. */
static bool contacts_may_make_hubs(const World *world, const LaneSet *set)
{
    const Blueprint *blueprint = world->blueprint;
    int colors = 0;
    while (colors <= COLORS && set->starts[colors] < set->starts[COLORS + 1])
        colors++;
    return colors * blueprint->heaviest > RINGING_CONTACT_LOAD * (blueprint->heaviest + blueprint->lightest);
}

void hubs_split_for_contacts(World *world)
{
    IterativeSolver *solver = world->solver.iterative;
    const LaneSet *set = &solver->sets[LANE_CONTACTS];
    solver->splits.count = 0;
    if (!contacts_may_make_hubs(world, set))
        return;

    list_resize_zeroed(&solver->splits, solver->slots.count);
    float *loads = solver->splits.items;
    for (int i = 0; i < set->wanted.count; i++) {
        const Pair *pair = &world->collision.pairs.items[set->wanted.items[i]];
        int a = solver->slot_of.items[pair->body_a];
        int b = solver->slot_of.items[pair->body_b];
        float inverse_mass_a = solver->slots.items[a].velocity[3];
        float inverse_mass_b = solver->slots.items[b].velocity[3];
        if (inverse_mass_a > 0 && inverse_mass_b > 0 && pair->flags & PAIR_TOUCHING) {
            float share = inverse_mass_a / (inverse_mass_a + inverse_mass_b);
            loads[a] += share;
            loads[b] += 1 - share;
        }
    }
    for (int slot = 0; slot < solver->splits.count; slot++)
        loads[slot] = 1 + MAX(loads[slot] - MOST_CONTACT_LOAD, 0) / CONTACT_LOAD_A_SPLIT;
}
