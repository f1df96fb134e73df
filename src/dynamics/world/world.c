/* Making and freeing a world, and placing its bodies. */
#include "dynamics/world/world.h"

#include "dynamics/contacts/broad-phase.h"
#include "dynamics/contacts/refresh.h"
#include "dynamics/direct/direct.h"
#include "dynamics/forces/controls.h"
#include "dynamics/forces/forces.h"
#include "dynamics/forces/mutual.h"
#include "dynamics/impacts/queue.h"
#include "dynamics/impacts/rebound.h"
#include "dynamics/iterative/iterative.h"
#include "dynamics/rows/system.h"
#include "dynamics/state/bodies.h"

static const Effort EFFORTS[] = {
    [QUALITY_PRECISE] = {.slices = 4,
                         .substeps = 6,
                         .joint_substeps = 8,
                         .direct = true,
                         .skin = 0.02F,
                         .reuse = 2e-4F,
                         .swift = 0.25F,
                         .parting_speed = 0.5F,
                         .resting_speed = 2e-3F,
                         .touching_reach = 12,
                         .jointed_reach = 96},
    [QUALITY_FAST] = {.slices = 1,
                      .substeps = 4,
                      .joint_substeps = 7,
                      .direct = false,
                      .skin = 0.03F,
                      .reuse = 0.03F,
                      .swift = 1,
                      .parting_speed = 4,
                      .resting_speed = 2e-2F,
                      .touching_reach = 4,
                      .jointed_reach = 8},
};

enum {
    FEW_BODIES = 256
};

World *world_new_unplaced(Blueprint *blueprint)
{
    blueprint_finish(blueprint);
    World *world = g_new0(World, 1);
    int bodies = blueprint->bodies.count;
    world->blueprint = blueprint_ref(blueprint);
    world->effort = EFFORTS[blueprint->parameters.quality];
    /* Few bodies can afford stiffer contacts, and blows that reach farther. */
    if (bodies <= FEW_BODIES && blueprint->parameters.quality == QUALITY_FAST) {
        world->effort.substeps *= 2;
        world->effort.joint_substeps *= 2;
        world->effort.jointed_reach *= 4;
    }
    world->slice = 1 / (blueprint->parameters.rate * world->effort.slices);
    world->threads = 1;
    world->solver.portable = g_getenv("CAROM_NO_AVX2") != NULL;
    world->status.grabbed = world->status.blown_up = NO_BODY;
    world->status.statics_stale = true;

    list_resize(&world->bodies, bodies);
    list_resize(&world->sleep.rests, bodies);
    for (BodyIndex body = 0; body < bodies; body++) {
        world->bodies.items[body] = body_from_kinematics(world, body, blueprint->starts.items[body]);
        world->sleep.rests.items[body] = (Rest){0, NO_BODY};
    }
    list_resize(&world->collision.boxes, blueprint->pieces.count);
    list_resize_zeroed(&world->joints, blueprint->joints.count + 1);
    list_resize_zeroed(&world->controls.held, blueprint->controls.count);
    list_resize_zeroed(&world->forces.ledgers, forces_vary(blueprint) ? bodies : 0);
    list_resize_zeroed(&world->forces.influences, world->forces.ledgers.count);
    list_resize(&world->collision.link_points, 4 * (blueprint->pieces.count - blueprint->first_link_piece));
    list_resize_zeroed(&world->ledger.contacts, bodies);
    list_resize_zeroed(&world->solver.records, bodies);
    list_resize(&world->solver.starts, bodies);
    list_resize_zeroed(&world->forces.accelerations, bodies);
    list_resize_zeroed(&world->solver.solved, bodies);
    list_resize_zeroed(&world->collision.displacements, bodies);
    list_resize_zeroed(&world->plan.heaped, bodies);
    list_resize_zeroed(&world->marks, bodies);
    list_resize(&world->islands, bodies);

    world->collision.broad_phase = broad_phase_new();
    world->forces.mutual = mutual_sum_new();
    world->solver.direct = direct_solver_new();
    world->solver.iterative = iterative_solver_new();
    world->solver.rows = row_system_new();
    world->solver.impacts = impacts_new();
    impacts_find_vibrating(world);
    mouse_joint_update(world);
    return world;
}

World *world_new(Blueprint *blueprint)
{
    World *world = world_new_unplaced(blueprint);
    refresh_from(world, NULL, 0);
    return world;
}

#define WORLD_LISTS(EACH)          \
    EACH(bodies);                  \
    EACH(sleep.rests);             \
    EACH(collision.boxes);         \
    EACH(collision.pairs);         \
    EACH(collision.contacts);      \
    EACH(joints);                  \
    EACH(controls.held);           \
    EACH(forces.ledgers);          \
    EACH(ledger.contacts);         \
    EACH(ledger.dormant);          \
    EACH(events.published);        \
    EACH(collision.link_points);   \
    EACH(plan.vibrating);          \
    EACH(sleep.awake);             \
    EACH(solver.records);          \
    EACH(solver.starts);           \
    EACH(forces.accelerations);    \
    EACH(forces.close_passes);     \
    EACH(forces.influences);       \
    EACH(solver.solved);           \
    EACH(plan.heaped);             \
    EACH(collision.displacements); \
    EACH(plan.contacts);           \
    EACH(plan.walls);              \
    EACH(plan.rebounds);           \
    EACH(plan.swept);              \
    EACH(plan.islands);            \
    EACH(plan.accounts);           \
    EACH(plan.joints);             \
    EACH(islands);                 \
    EACH(marks);                   \
    EACH(collision.run_ends);      \
    EACH(events.meetings)

void world_free(World *world)
{
    g_clear_pointer(&world->pool, thread_pool_free);
    broad_phase_free(world->collision.broad_phase);
    mutual_sum_free(world->forces.mutual);
    direct_solver_free(world->solver.direct);
    iterative_solver_free(world->solver.iterative);
    row_system_free(world->solver.rows);
    impacts_free(world->solver.impacts);
#define FREE(name) list_free(&world->name)
    WORLD_LISTS(FREE);
    blueprint_unref(world->blueprint);
    g_free(world);
}

WorldCost world_cost(const World *world)
{
    WorldCost cost = {.awake_bodies = world->status.idle ? 0 : world->sleep.awake.count,
                      .pairs = world->collision.pairs.count};
    memcpy(cost.seconds, world->seconds, sizeof cost.seconds);
    cost.bytes =
        sizeof *world + blueprint_footprint(world->blueprint) +
        broad_phase_footprint(world->collision.broad_phase) + mutual_sum_footprint(world->forces.mutual) +
        iterative_solver_footprint(world->solver.iterative) + impacts_footprint(world->solver.impacts);
#define COUNT(name) cost.bytes += list_footprint(&world->name)
    WORLD_LISTS(COUNT);
    return cost;
}

void world_set_threads(World *world, int threads)
{
    if (threads == world->threads)
        return;
    g_clear_pointer(&world->pool, thread_pool_free);
    world->threads = threads;
    world->pool = threads > 1 ? thread_pool_new(threads) : NULL;
}
