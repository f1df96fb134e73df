/* The substep loop of the iterative solver.
 *
 * Each substep starts every constraint from its last impulse. Applying those one by one would double the
 * work, but their sum on a body is known already: with the outside forces, it is just how the body's
 * velocity changed in the last substep. So the kick repeats that change. */
#include "dynamics/iterative/solver.h"

#include "dynamics/iterative/iterative.h"

enum {
    SLOTS_A_BLOCK = 512,
    LANES_A_BLOCK = 128
};

/* Stiffness is (ω·substep)². Near 2, a sweep would lag behind the spring and set long stacks ringing. */
static const double CONTACT_STIFFNESS = 0.8;
static const double JOINT_STIFFNESS = 1.2;
static const double CONTACT_DAMPING = 10;
static const double JOINT_DAMPING = 2;

static Softness softness(double stiffness, double damping_ratio, double substep)
{
    double phase = sqrt(stiffness);
    double compliance = 1 / (phase * (2 * damping_ratio + phase));
    return (Softness){(float)(stiffness * compliance / substep), (float)compliance,
                      (float)(1 / (1 + compliance))};
}

IterativeSolver *iterative_solver_new(void)
{
    return g_new0(IterativeSolver, 1);
}

void iterative_solver_free(IterativeSolver *solver)
{
    for (LaneSet *set = solver->sets; set < solver->sets + LANE_KINDS; set++) {
        list_free(&set->wanted);
        list_free(&set->colors);
        list_free(&set->members);
        g_aligned_free(set->batches);
    }
    list_free(&solver->slots);
    list_free(&solver->earlier);
    list_free(&solver->slot_of);
    list_free(&solver->taken);
    list_free(&solver->movable);
    list_free(&solver->splits);
    list_free(&solver->odd_joints);
    list_free(&solver->odd_contacts);
    list_free(&solver->rows);
    list_free(&solver->impulses);
    g_free(solver);
}

size_t iterative_solver_footprint(const IterativeSolver *solver)
{
    size_t bytes = list_footprint(&solver->slots) + list_footprint(&solver->earlier) +
                   list_footprint(&solver->slot_of) + list_footprint(&solver->taken) +
                   list_footprint(&solver->splits) + list_footprint(&solver->rows) +
                   list_footprint(&solver->impulses);
    for (const LaneSet *set = solver->sets; set < solver->sets + LANE_KINDS; set++)
        bytes += list_footprint(&set->wanted) + list_footprint(&set->colors) + list_footprint(&set->members) +
                 set->batch_capacity;
    return bytes;
}

static Quad starting_velocity(const World *world, BodyIndex body)
{
    const BodyState *start = &world->solver.starts.items[body];
    return (Quad){(float)start->velocity.x, (float)start->velocity.y, (float)start->spin,
                  (float)body_model(world, body)->inverse_mass};
}

static Quad first_kick(const World *world, BodyIndex body)
{
    Acceleration acceleration = world->forces.accelerations.items[body];
    return (Quad){(float)acceleration.linear.x, (float)acceleration.linear.y, (float)acceleration.angular,
                  0} *
           world->solver.iterative->substep;
}

static void fill_slots(World *world, int begin, int end)
{
    IterativeSolver *solver = world->solver.iterative;
    for (int i = begin; i < end; i++) {
        BodyIndex body = world->sleep.awake.items[i];
        Quad velocity = starting_velocity(world, body);
        solver->slot_of.items[body] = i + 1;
        solver->earlier.items[i + 1] = velocity;
        solver->slots.items[i + 1] = (Slot){velocity + first_kick(world, body),
                                            {0, 0, 0, (float)body_model(world, body)->inverse_inertia}};
    }
}

static void move_and_kick(World *world, int begin, int end)
{
    IterativeSolver *solver = world->solver.iterative;
    Quad time = {solver->substep, solver->substep, solver->substep, 0};
    Slot *slots = solver->slots.items + 1;
    Quad *earlier = solver->earlier.items + 1;
    bool kicking = solver->kicking;
    for (int i = begin; i < end; i++) {
        Quad velocity = slots[i].velocity;
        slots[i].shift += velocity * time;
        if (kicking) {
            slots[i].velocity = velocity + (velocity - earlier[i]);
            earlier[i] = velocity;
        }
    }
}

/* Repeats the kicks alone, to tell whether any constraint added to them. */
static bool felt_nothing(Quad start, Quad kick, const Slot *slot, const IterativeSolver *solver)
{
    Quad earlier = start;
    Quad velocity = start + kick;
    Quad shift = velocity * solver->substep;
    for (int i = 1; i < solver->substeps; i++) {
        Quad next = velocity + (velocity - earlier);
        earlier = velocity;
        velocity = next;
        shift += velocity * solver->substep;
    }
    for (int i = 0; i < 3; i++)
        if (velocity[i] != slot->velocity[i] || shift[i] != slot->shift[i])
            return false;
    return true;
}

/* Only changes are taken from single precision. */
static void empty_slots(World *world, int begin, int end)
{
    IterativeSolver *solver = world->solver.iterative;
    for (int i = begin; i < end; i++) {
        BodyIndex index = world->sleep.awake.items[i];
        const Slot *slot = &solver->slots.items[i + 1];
        Quad start = starting_velocity(world, index);
        solver->slot_of.items[index] = 0;
        if (world->solver.solved.items[index] || felt_nothing(start, first_kick(world, index), slot, solver))
            continue;

        BodyState body = world->solver.starts.items[index];
        Quad change = slot->velocity - start;
        body.center = vec2_add(body.center, vec2(slot->shift[0], slot->shift[1]));
        body_set_angle(&body, body.angle + slot->shift[2]);
        body.velocity = vec2_add(body.velocity, vec2(change[0], change[1]));
        body.spin += change[2];
        world->bodies.items[index] = body;
        world->solver.solved.items[index] = true;
    }
}

typedef enum {
    PASS_PREPARE,
    PASS_SOLVE,
    PASS_RELAX,
} Pass;

/* Contacts come last, so that they have the last word. */
static void sweep(World *world, Pass pass)
{
    if (pass == PASS_PREPARE)
        odd_rows_prepare(world);
    else
        odd_rows_solve(world, pass == PASS_RELAX);

    IterativeSolver *solver = world->solver.iterative;
    for (const LaneSet *set = solver->sets; set < solver->sets + LANE_KINDS; set++) {
        if (set->wanted.count == 0)
            continue;
        const LaneKernel *kernel = set->kernel;
        ParallelJob job = pass == PASS_PREPARE ? kernel->prepare
                          : pass == PASS_SOLVE ? kernel->solve
                                               : kernel->relax;
        for (int color = 0; color <= COLORS; color++)
            if (set->starts[color] < set->starts[color + 1])
                parallel_for(color < COLORS ? world->pool : NULL, job, world, set->starts[color],
                             set->starts[color + 1], LANES_A_BLOCK / kernel->width);
    }
}

static void set_up(World *world)
{
    IterativeSolver *solver = world->solver.iterative;
    solver->substeps = world->plan.joints.count > 0 ? world->effort.joint_substeps : world->effort.substeps;
    double substep = world->slice / solver->substeps;
    solver->substep = (float)substep;
    solver->inverse_substep = (float)(1 / substep);
    /* Contacts are as stiff with joints about as without, or a pile would heave when the mouse joint takes
     * hold. */
    double finer = (double)world->effort.substeps / solver->substeps;
    solver->contact = softness(CONTACT_STIFFNESS * finer * finer, CONTACT_DAMPING, substep);
    solver->joint = softness(JOINT_STIFFNESS, JOINT_DAMPING, substep);

    list_extend_zeroed(&solver->slot_of, world->bodies.count);
    list_resize(&solver->slots, world->sleep.awake.count + 1);
    list_resize(&solver->earlier, world->sleep.awake.count + 1);
    solver->slots.items[0] = (Slot){0};
}

void iterative_solve(World *world)
{
    IterativeSolver *solver = world->solver.iterative;
    if (world->plan.contacts.count == 0 && world->plan.joints.count == 0)
        return;
    set_up(world);
    parallel_for(world->pool, fill_slots, world, 0, world->sleep.awake.count, SLOTS_A_BLOCK);
    lanes_deal(world);
    hubs_split_for_contacts(world);

    sweep(world, PASS_PREPARE);
    for (int substep = 1; substep <= solver->substeps; substep++) {
        sweep(world, PASS_SOLVE);
        solver->kicking = substep < solver->substeps;
        parallel_for(world->pool, move_and_kick, world, 0, world->sleep.awake.count, SLOTS_A_BLOCK);
    }
    sweep(world, PASS_RELAX);
    const LaneSet *contacts = &solver->sets[LANE_CONTACTS];
    if (contacts->wanted.count > 0)
        contacts->kernel->record_walls(world, 0, contacts->starts[COLORS + 1]);
    parallel_for(world->pool, empty_slots, world, 0, world->sleep.awake.count, SLOTS_A_BLOCK);
}
