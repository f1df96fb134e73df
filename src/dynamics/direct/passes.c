/* An even division of the slice suits an orbit, but not a plunge that lasts a millionth of it. There the
 * substep follows the time of free fall. Taken at the substep's middle, that is as symmetric in time as
 * Verlet is, so the energy that is lost on the way in comes back on the way out (Hut et al. 1995). */
#include "dynamics/direct/passes.h"

#include "dynamics/forces/ledger.h"
#include "dynamics/forces/mutual.h"

/* Radians of a circular orbit a substep: while work is to spare, once it is not, and when little is left. */
static const double FINEST_TURN = 0.005;
static const double THRIFTY_TURN = 0.1;
static const double COARSEST_TURN = 0.6;

/* Of the allowance, beyond which a plunge is no longer followed. */
static const double PLUNGING_SHARE = 0.8;

/* Of the distance. Two that fly straight past each other must not leap the nearest point. */
static const double LONGEST_STRIDE = 0.25;

/* Of the energy at stake, in a slice. */
static const double TOLERATED_DRIFT = 0.003;

static Vec2 offset_of(const World *world, ClosePass pass)
{
    return vec2_sub(world_body_center(world, pass.b), world_body_center(world, pass.a));
}

static Vec2 velocity_of(const World *world, ClosePass pass)
{
    return vec2_sub(world->bodies.items[pass.b].velocity, world->bodies.items[pass.a].velocity);
}

static PassPose pose_of(const World *world, ClosePass pass)
{
    Vec2 offset = offset_of(world, pass);
    return (PassPose){offset, mutual_coupling(world, pass, offset)};
}

/* Its total, which decides where the bodies go afterwards; and a little of the parts, in case those cancel.
 */
static double energy_at_stake(const Island *island)
{
    double potential = 0;
    double kinetic = 0;
    for (int i = 0; i < island->passes.count; i++)
        potential += island->passes.items[i].now.coupling.energy;
    for (int32_t node = 0; node < island->members.count; node++)
        kinetic += island->members.items[node].masses.at[0] *
                   vec2_length_squared(member_state(island, node)->velocity) / 2;
    return fabs(kinetic + potential) + 0.1 * (kinetic + fabs(potential));
}

void passes_gather(Island *island, const Partition *partition)
{
    for (int32_t i = partition->islands.items[island->label].first_pass; i != NO_PAIR;
         i = partition->next_pass.items[i]) {
        ClosePass pass = island->world->forces.close_passes.items[i];
        const BodyIndex bodies[] = {pass.a, pass.b};
        island_note_drivers(island, bodies, 2);
        PassPose pose = pose_of(island->world, pass);
        list_push(&island->passes, ((IslandPass){pass, pose, pose}));
        for (int end = 0; end < 2; end++) {
            int32_t node = row_system_node(island->system, bodies[end]);
            if (node >= 0)
                island->fields.items[node].distant = vec2_add_scaled(island->fields.items[node].distant,
                                                                     pose.coupling.force, end == 0 ? -1 : 1);
        }
    }
    island->pass_drift = 0;
    island->pass_energy = island->passes.count > 0 ? energy_at_stake(island) : 0;
}

static double affordable_turn(Work work, Work spare, Work planned)
{
    double spared = CLAMP(2 * work / spare - 1, 0, 1);
    double spent = work / planned;
    return MAX(FINEST_TURN + (THRIFTY_TURN - FINEST_TURN) * spared * spared, COARSEST_TURN * (2 * spent - 1));
}

double passes_horizon(const Island *island, Work spare, Work planned)
{
    const World *world = island->world;
    if (island->passes.count == 0 || island->system->work > PLUNGING_SHARE * planned)
        return INFINITY;
    double turn = affordable_turn(island->system->work, spare, planned);
    double horizon = world->slice;
    for (const IslandPass *pass = island->passes.items; pass < island->passes.items + island->passes.count;
         pass++) {
        Vec2 velocity = velocity_of(world, pass->bodies);
        double core =
            MIN(body_model(world, pass->bodies.a)->size, body_model(world, pass->bodies.b)->size) / 2;
        double stride = LONGEST_STRIDE * MAX(vec2_length(pass->now.offset), core) / vec2_length(velocity);
        double time = MIN(turn / sqrt(pass->now.coupling.squared_rate), stride);
        if (!(time < 2 * horizon))
            continue;
        Vec2 middle = vec2_add_scaled(pass->now.offset, velocity, time / 2);
        time = turn / sqrt(mutual_coupling(world, pass->bodies, middle).squared_rate);
        horizon = MIN(horizon, MIN(time, stride));
    }
    return horizon < world->slice ? horizon : INFINITY;
}

void passes_add_forces(Island *island)
{
    World *world = island->world;
    for (IslandPass *pass = island->passes.items; pass < island->passes.items + island->passes.count;
         pass++) {
        pass->next = pose_of(world, pass->bodies);
        if (row_system_node(island->system, pass->bodies.a) >= 0)
            forces_add(world, pass->bodies.a, SOURCE_MUTUAL, pass->next.coupling.force);
        if (row_system_node(island->system, pass->bodies.b) >= 0)
            forces_add(world, pass->bodies.b, SOURCE_MUTUAL, vec2_negate(pass->next.coupling.force));
    }
}

/* Verlet gives the bodies the work of the mean force, where the potential has lost the true work. */
void passes_advance(Island *island)
{
    for (IslandPass *pass = island->passes.items; pass < island->passes.items + island->passes.count;
         pass++) {
        Vec2 force = vec2_lerp(pass->now.coupling.force, pass->next.coupling.force, 0.5);
        island->pass_drift += pass->next.coupling.energy - pass->now.coupling.energy -
                              vec2_dot(force, vec2_sub(pass->next.offset, pass->now.offset));
        pass->now = pass->next;
    }
}

void passes_judge(Island *island)
{
    if (island->passes.count > 0)
        accuracy_worsen(&island->accuracy, SHORTFALL_TOO_QUICK,
                        fabs(island->pass_drift) /
                            (TOLERATED_DRIFT * MIN(island->pass_energy, energy_at_stake(island))));
}

double passes_phase(const World *world, const Partition *partition, int32_t label)
{
    double phase = 0;
    for (int32_t i = partition->islands.items[label].first_pass; i != NO_PAIR;
         i = partition->next_pass.items[i]) {
        ClosePass pass = world->forces.close_passes.items[i];
        Vec2 offset = offset_of(world, pass);
        Vec2 nearest = vec2_nearest_on_segment(
            vec2(0, 0), offset, vec2_add_scaled(offset, velocity_of(world, pass), world->slice));
        phase = MAX(phase, mutual_coupling(world, pass, nearest).squared_rate * world->slice * world->slice);
    }
    return phase;
}
