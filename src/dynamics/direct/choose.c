/* Choosing the islands that are worth a direct solve. Sweeps converge slowly along chains and between
 * unequal masses, and leave a small error in position that a textbook scene would show. */
#include "dynamics/direct/direct.h"
#include "dynamics/direct/rattle.h"
#include "dynamics/state/islands.h"

/* A world with no more contacts than this is solved directly throughout. */
enum {
    FEW_CONTACTS = 24
};
static const double UNEQUAL_MASSES = 20;

/* For one island, and for all of them in a slice; in multiplications a factorisation. */
enum {
    MOST_CONTACTS = 200,
    MOST_JOINTS = 600
};
static const double MOST_ISLAND_COST = 1.5e5;
static const double MOST_TOTAL_COST = 3e5;

typedef struct {
    int contacts, joints; /* counts, then places in `members` while those are filled */
    int first;
    double lightest, heaviest;
    bool excused, chosen, solved;
} Census;

struct DirectSolver {
    LIST(Census) censuses; /* by an island's lowest body */
    IndexList members;
    Rattle rattle;
};

DirectSolver *direct_solver_new(void)
{
    return g_new0(DirectSolver, 1);
}

void direct_solver_free(DirectSolver *solver)
{
    list_free(&solver->censuses);
    list_free(&solver->members);
    rattle_clear(&solver->rattle);
    g_free(solver);
}

static Census *census_of(const World *world, const BodyIndex *bodies, int count)
{
    for (int i = 0; i < count; i++)
        if (world->islands.items[bodies[i]] != NO_BODY)
            return &world->solver.direct->censuses.items[world->islands.items[bodies[i]]];
    /* Nothing can move it; the last census is never chosen. */
    return &world->solver.direct->censuses.items[world->bodies.count];
}

static Census *census_of_contact(const World *world, int32_t contact)
{
    BodyIndex bodies[JOINT_MOST_BODIES];
    return census_of(world, bodies, pair_bodies(world, &world->collision.pairs.items[contact], bodies));
}

static Census *census_of_joint(const World *world, int32_t joint)
{
    BodyIndex bodies[JOINT_MOST_BODIES];
    return census_of(world, bodies, joint_bodies(world->blueprint, joint_model(world, joint), bodies));
}

static void take_census(World *world)
{
    DirectSolver *solver = world->solver.direct;
    world_label_islands(world, world->islands.items);
    list_resize_zeroed(&solver->censuses, world->bodies.count + 1);
    for (int i = 0; i < world->sleep.awake.count; i++) {
        Census *census = census_of(world, &world->sleep.awake.items[i], 1);
        double mass = body_model(world, world->sleep.awake.items[i])->mass;
        census->lightest = census->heaviest > 0 ? MIN(census->lightest, mass) : mass;
        census->heaviest = MAX(census->heaviest, mass);
    }
    for (int i = 0; i < world->plan.contacts.count; i++)
        census_of_contact(world, world->plan.contacts.items[i])->contacts++;
    for (int i = 0; i < world->plan.joints.count; i++) {
        Census *census = census_of_joint(world, world->plan.joints.items[i]);
        JointState *state = &world->joints.items[world->plan.joints.items[i]];
        census->joints++;
        census->excused |= state->respite > 0;
        state->respite -= state->respite > 0;
    }
}

/* Lists each chosen island's contacts and then its joints. */
static void choose(World *world)
{
    DirectSolver *solver = world->solver.direct;
    int used = 0;
    for (BodyIndex island = 0; island < world->bodies.count; island++) {
        Census *census = &solver->censuses.items[island];
        bool needed = census->joints > 0 ||
                      (census->contacts > 0 && (world->plan.contacts.count <= FEW_CONTACTS ||
                                                census->heaviest > UNEQUAL_MASSES * census->lightest));
        census->chosen =
            needed && !census->excused && census->contacts <= MOST_CONTACTS && census->joints <= MOST_JOINTS;
        if (!census->chosen)
            continue;
        census->first = used;
        used += census->contacts + census->joints;
        census->joints = census->first + census->contacts;
        census->contacts = census->first;
    }
    list_resize(&solver->members, used);
    for (int i = 0; used > 0 && i < world->plan.contacts.count; i++) {
        Census *census = census_of_contact(world, world->plan.contacts.items[i]);
        if (census->chosen)
            solver->members.items[census->contacts++] = world->plan.contacts.items[i];
    }
    for (int i = 0; used > 0 && i < world->plan.joints.count; i++) {
        Census *census = census_of_joint(world, world->plan.joints.items[i]);
        if (census->chosen)
            solver->members.items[census->joints++] = world->plan.joints.items[i];
    }
}

static void drop_solved(const World *world, IndexList *list, Census *(*census_for)(const World *, int32_t))
{
    int count = 0;
    for (int i = 0; i < list->count; i++)
        if (!census_for(world, list->items[i])->solved)
            list->items[count++] = list->items[i];
    list->count = count;
}

void direct_solve(World *world)
{
    DirectSolver *solver = world->solver.direct;
    const Blueprint *blueprint = world->blueprint;
    bool unequal = blueprint->heaviest > UNEQUAL_MASSES * blueprint->lightest;
    if (world->plan.joints.count == 0 &&
        (world->plan.contacts.count == 0 || (world->plan.contacts.count > FEW_CONTACTS && !unequal)))
        return;
    take_census(world);
    choose(world);

    double budget = MOST_TOTAL_COST;
    for (BodyIndex index = 0; index < world->bodies.count && budget > 0; index++) {
        Census *census = &solver->censuses.items[index];
        if (!census->chosen)
            continue;
        Island island = {solver->members.items + census->first, census->contacts - census->first,
                         solver->members.items + census->contacts, census->joints - census->contacts};
        census->solved = rattle_advance(&solver->rattle, world, island, MOST_ISLAND_COST);
        budget -= census->solved ? world->solver.rows->cost + 500 : 0;
    }
    if (budget < MOST_TOTAL_COST) {
        drop_solved(world, &world->plan.contacts, census_of_contact);
        drop_solved(world, &world->plan.joints, census_of_joint);
    }
}
