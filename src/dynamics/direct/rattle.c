/* RATTLE (Andersen 1983): velocity Verlet with constraints.
 *
 * A substep is half a kick, impulses along the rows as they stand that put the bodies where the rows hold,
 * the move, half a kick, and impulses along the new rows that make the velocities fit. It is symmetric in
 * time, and so keeps a pendulum's energy. */
#include "dynamics/direct/rattle.h"

#include "dynamics/contacts/pieces.h"
#include "dynamics/forces/controls.h"
#include "dynamics/rows/row-solver.h"
#include "dynamics/state/contact-ledger.h"
#include "dynamics/state/joint-ledger.h"

/* Rigid rows give by one part in this, so that a rope pulled straight has a finite tension. */
static const double HARDNESS = 2000;
static const double LEAST_INERTIA = 2e-5;
static const double WIDEST_GAPE = 2e-5; /* of the island's extent */

/* As a share of the energy at stake, in a slice. */
static const double MOST_ENERGY_MADE = 0.02;

/* Multiplications that one island may take in a slice. */
static const double MOST_WORK = 1.5e6;

/* Verlet is stable up to 2 radians of any oscillation a substep; these leave room for it to grow. */
static const double COMFORTABLE_PHASE = 0.8;
static const double TOLERABLE_PHASE = 1.5;

enum {
    FEWEST_SUBSTEPS = 2,
    MOST_SUBSTEPS = 32,
    MOST_CURVE_ROUNDS = 5
};

/* Slices before a direct solve that failed is tried again. */
enum {
    SHORT_RESPITE = 24,
    LONG_RESPITE = 1200
};

void rattle_clear(Rattle *rattle)
{
    list_free(&rattle->tallies);
    list_free(&rattle->before);
    list_free(&rattle->bends);
    list_free(&rattle->ledgers);
}

static int rows_of_joint(const World *world, JointIndex joint, Row *rows)
{
    JointFrame frame = controls_joint_frame(world, joint);
    return joint_make_rows(&frame, rows);
}

static void add_rows(Rattle *rattle, RowSolver *solver, const Row *rows, const float *forces, int count)
{
    for (int i = 0; i < count; i++) {
        list_push(&solver->rows, rows[i]);
        list_push(&rattle->tallies, (Tally){.force = rows[i].kind == ROW_IDLE ? 0 : forces[i]});
    }
}

static void gather_rows(Rattle *rattle, World *world, Island island)
{
    RowSolver *solver = world->solver.rows;
    solver->rows.count = rattle->tallies.count = 0;
    Row rows[JOINT_MOST_ROWS];
    for (int i = 0; i < island.joint_count; i++)
        add_rows(rattle, solver, rows, world->joints.items[island.joints[i]].forces,
                 rows_of_joint(world, island.joints[i], rows));
    rattle->joint_rows = solver->rows.count;
    for (int i = 0; i < island.contact_count; i++) {
        const Contact *contact = &world->collision.contacts.items[island.contacts[i]];
        contact_rows(world, &world->collision.pairs.items[island.contacts[i]], contact, rows);
        add_rows(rattle, solver, rows, contact->forces, CONTACT_ROWS);
    }
}

/* A pull along a lever or a cord acts as a spring across it (geometric stiffness; Tournier et al. 2015). */
static void measure_bends(Rattle *rattle, const RowSolver *solver)
{
    list_resize_zeroed(&rattle->bends, solver->members.count);
    for (int i = 0; i < rattle->joint_rows; i++) {
        const Row *row = &solver->rows.items[i];
        double force = fabs(rattle->tallies.items[i].force);
        for (const RowTerm *term = row->terms; term < row->terms + row->count; term++) {
            Bend *bend = &rattle->bends.items[solver->places.items[term->body]];
            bend->sideways += 2 * force * row->bend;
            bend->turning += force * term->arm * (1 + 2 * term->arm * row->bend);
        }
    }
}

/* In radians a second. */
static double fastest_bend(Rattle *rattle, const World *world)
{
    const RowSolver *solver = world->solver.rows;
    measure_bends(rattle, solver);
    double most = 0;
    for (int i = 0; i < solver->members.count; i++) {
        const Member *member = &solver->members.items[i];
        const Bend *bend = &rattle->bends.items[i];
        if (member->linear >= 0)
            most = MAX(most, bend->sideways / solver->masses.items[member->linear]);
        if (member->angular >= 0)
            most = MAX(most, bend->turning / solver->masses.items[member->angular]);
    }
    return sqrt(most);
}

static double fastest_spring(const Rattle *rattle, const World *world)
{
    double most = 0;
    for (int i = 0; i < rattle->joint_rows; i++) {
        const Row *row = &world->solver.rows->rows.items[i];
        if (row->kind == ROW_SPRING)
            most = MAX(most, row->stiffness * row_inverse_mass(row, world->blueprint->bodies.items));
    }
    return sqrt(most);
}

/* A tiny bob on a long lever would need endless substeps. This much inertia changes no period by 1e-5. */
static void steady_tiny_bodies(const Rattle *rattle, const World *world)
{
    RowSolver *solver = world->solver.rows;
    for (int i = 0; i < rattle->joint_rows; i++) {
        const Row *row = &solver->rows.items[i];
        for (const RowTerm *term = row->terms; term < row->terms + row->count; term++) {
            int unknown = solver->members.items[solver->places.items[term->body]].angular;
            if (unknown >= 0)
                solver->masses.items[unknown] =
                    MAX(solver->masses.items[unknown],
                        LEAST_INERTIA * body_model(world, term->body)->mass * term->arm * term->arm);
        }
    }
}

/* A spring's force is averaged over the substep, which is the same as hanging a mass of k·half² on it:
 * stable at any stiffness, and without loss. One too fast to follow is damped instead. */
static void demand_spring(Demand *demand, const Row *row, double speed_before, double half,
                          double inverse_mass)
{
    double softening = MIN(1, demand->weight / (half * (row->stiffness * half + row->damping)));
    double stiffness = row->stiffness * softening;
    double damping = row->damping * softening;
    bool followed = stiffness * inverse_mass * half * half < 1;
    double resistance = stiffness * (followed ? half : 2 * half) + damping;
    demand->weight = half * resistance;
    demand->excess += stiffness * (row->error - (followed ? half * speed_before : 0)) / resistance;
}

/* Kicks the members by half a substep and asks the rows to hold: by the end of the move if `moving`, and in
 * their speeds if not. */
static void kick_and_demand(const Rattle *rattle, World *world, double time, bool moving)
{
    RowSolver *solver = world->solver.rows;
    double half = time / 2;
    /* The same spring whatever the substep. */
    double hardness =
        HARDNESS * (FEWEST_SUBSTEPS * time / world->slice) * (FEWEST_SUBSTEPS * time / world->slice);
    for (int i = 0; i < solver->rows.count; i++)
        solver->demands.items[i].excess = row_speed(&solver->rows.items[i], world->bodies.items);
    for (int i = 0; i < solver->members.count; i++) {
        BodyIndex index = solver->members.items[i].body;
        BodyState *body = &world->bodies.items[index];
        if (body_is_movable(body_model(world, index))) {
            body->velocity =
                vec2_add_scaled(body->velocity, world->forces.accelerations.items[index].linear, half);
            body->spin += world->forces.accelerations.items[index].angular * half;
        }
    }

    for (int i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        Demand *demand = &solver->demands.items[i];
        double speed_before = demand->excess;
        double prior = moving ? 0 : demand->impulse;
        double guess = moving ? rattle->tallies.items[i].force * half : prior;
        *demand = (Demand){row_speed(row, world->bodies.items),
                           row_solver_rigid_weight(solver, world, row, hardness),
                           .base = prior,
                           -INFINITY,
                           INFINITY,
                           .prior = prior,
                           .impulse = guess};
        double mended = moving ? CLAMP(row->error / time, -row->speed, row->speed) : 0;
        switch (demand->weight > 0 ? row->kind : ROW_IDLE) {
        case ROW_IDLE:
            *demand = (Demand){0};
            break;
        case ROW_EQUAL:
            demand->excess += mended;
            break;
        case ROW_APART:
            /* The second half may take back what the first gave, so a push out of an overlap leaves no speed.
             */
            demand->low = -prior;
            demand->excess +=
                row->error <= 0 || prior > 0 ? mended : row->error / (moving ? time : time / 100);
            break;
        case ROW_SPRING:
            demand->base = 0;
            demand_spring(demand, row, speed_before, half,
                          row_inverse_mass(row, world->blueprint->bodies.items));
            break;
        case ROW_DRIVE:
            demand->excess -= row->speed;
            demand->cap = row->limit * (moving ? half : time);
            demand->base = guess;
            break;
        case ROW_FRICTION:
            demand->base = guess;
            break;
        }
    }
}

static void move_members(const Rattle *rattle, World *world, double time)
{
    const RowSolver *solver = world->solver.rows;
    for (int i = 0; i < solver->members.count; i++) {
        BodyState body = rattle->before.items[i];
        row_solver_apply(solver, &solver->members.items[i], &body);
        world->bodies.items[solver->members.items[i].body] = body_coast(&body, (Acceleration){0}, time);
    }
}

/* Bodies move in straight lines and joints hold them on curves. Tells each row what the move just tried left
 * unexplained, and returns the largest change in that. */
static double correct_for_curves(Rattle *rattle, const World *world, Island island, double time)
{
    RowSolver *solver = world->solver.rows;
    double largest = 0;
    for (int joint = 0, i = 0; joint < island.joint_count; joint++) {
        Row moved[JOINT_MOST_ROWS];
        int count = rows_of_joint(world, island.joints[joint], moved);
        for (int own = 0; own < count; own++, i++) {
            const Row *row = &solver->rows.items[i];
            Demand *demand = &solver->demands.items[i];
            if (row->kind != ROW_EQUAL && row->kind != ROW_APART)
                continue;
            double curve = (moved[own].error - row->error) / time - row_speed(row, world->bodies.items);
            double change = curve - rattle->tallies.items[i].curve;
            demand->excess += change;
            rattle->tallies.items[i].curve = curve;
            if (demand->impulse != 0 || moved[own].error < 0)
                largest = MAX(largest, fabs(change));
        }
    }
    return largest;
}

/* The work of the joints' rigid rows in the last solve. Over a whole substep it should come to nothing. */
static double rigid_work(const Rattle *rattle, const World *world)
{
    const RowSolver *solver = world->solver.rows;
    double work = 0;
    for (int i = 0; i < rattle->joint_rows; i++) {
        const Row *row = &solver->rows.items[i];
        if (row->kind == ROW_EQUAL || row->kind == ROW_APART)
            work += solver->demands.items[i].impulse *
                    (row_speed(row, world->bodies.items) - solver->equations.items[i].change / 2);
    }
    return work;
}

/* Its kinetic energy, and the work that its weight does in a fall through a small share of its extent. */
static double energy_at_stake(const World *world)
{
    const RowSolver *solver = world->solver.rows;
    double energy = 0;
    for (const Member *member = solver->members.items; member < solver->members.items + solver->members.count;
         member++) {
        const BodyState *body = &world->bodies.items[member->body];
        if (member->linear >= 0)
            energy +=
                solver->masses.items[member->linear] *
                (vec2_length_squared(body->velocity) / 2 +
                 0.01 * solver->extent * vec2_length(world->forces.accelerations.items[member->body].linear));
        if (member->angular >= 0)
            energy += solver->masses.items[member->angular] * body->spin * body->spin / 2;
    }
    return energy;
}

/* The last solve's impulses, along the rows as they stand. */
static void record_joints(World *world, Island island)
{
    const RowSolver *solver = world->solver.rows;
    for (int joint = 0, i = 0; joint < island.joint_count; joint++) {
        JointFrame frame = controls_joint_frame(world, island.joints[joint]);
        Row rows[JOINT_MOST_ROWS];
        for (int count = joint_make_rows(&frame, rows); count-- > 0; i++)
            joint_ledger_add(world, island.joints[joint], &frame, &solver->rows.items[i],
                             solver->demands.items[i].impulse);
    }
}

static void solve_move(Rattle *rattle, World *world, Island island, double time)
{
    RowSolver *solver = world->solver.rows;
    kick_and_demand(rattle, world, time, true);
    list_resize(&rattle->before, solver->members.count);
    for (int i = 0; i < solver->members.count; i++)
        rattle->before.items[i] = world->bodies.items[solver->members.items[i].body];
    for (int i = 0; i < rattle->joint_rows; i++)
        if (solver->rows.items[i].kind == ROW_EQUAL || solver->rows.items[i].kind == ROW_APART)
            solver->demands.items[i].excess += rattle->tallies.items[i].curve;

    double last = INFINITY;
    for (int round = 0; round < MOST_CURVE_ROUNDS; round++) {
        row_solver_solve(solver);
        move_members(rattle, world, time);
        double change = correct_for_curves(rattle, world, island, time);
        if (change * time < 1e-9 * solver->extent || change > last)
            break;
        last = change;
    }
}

static void swap_states(BodyState *first, BodyState *second)
{
    BodyState kept = *first;
    *first = *second;
    *second = kept;
}

static void solve_speeds(Rattle *rattle, World *world, Island island, double time)
{
    RowSolver *solver = world->solver.rows;
    for (int i = 0; i < solver->members.count; i++)
        swap_states(&rattle->before.items[i], &world->bodies.items[solver->members.items[i].body]);
    record_joints(world, island);
    for (int i = 0; i < solver->members.count; i++)
        swap_states(&rattle->before.items[i], &world->bodies.items[solver->members.items[i].body]);
    for (int joint = 0, i = 0; joint < island.joint_count; joint++)
        i += rows_of_joint(world, island.joints[joint], solver->rows.items + i);
    for (int i = rattle->joint_rows; i < solver->rows.count; i++)
        solver->rows.items[i].error += time * row_speed(&solver->rows.items[i], world->bodies.items);
    row_solver_load(solver);

    kick_and_demand(rattle, world, time, false);
    row_solver_solve(solver);
    record_joints(world, island);
    for (int i = 0; i < solver->members.count; i++)
        row_solver_apply(solver, &solver->members.items[i],
                         &world->bodies.items[solver->members.items[i].body]);
    for (int i = 0; i < solver->rows.count; i++) {
        double impulse = solver->demands.items[i].prior + solver->demands.items[i].impulse;
        rattle->tallies.items[i].force = impulse / time;
        rattle->tallies.items[i].total += impulse;
    }
}

/* False if the forces turn out to need shorter substeps, or the joints make energy. */
static bool try_substeps(Rattle *rattle, World *world, Island island, int substeps)
{
    double time = world->slice / substeps;
    double made = 0;
    for (int substep = 0; substep < substeps; substep++) {
        solve_move(rattle, world, island, time);
        made += rigid_work(rattle, world);
        solve_speeds(rattle, world, island, time);
        made += rigid_work(rattle, world);
        if (made > MOST_ENERGY_MADE * energy_at_stake(world) + 1e-12 * world->solver.rows->mass)
            return false;
        if (fastest_bend(rattle, world) * time > TOLERABLE_PHASE || world->solver.rows->work > MOST_WORK)
            return false;
    }
    return true;
}

/* Kinematic members go back in any case: other islands may lean on them. */
static void put_back(World *world, bool solved)
{
    for (int i = 0; i < world->solver.rows->members.count; i++) {
        BodyIndex body = world->solver.rows->members.items[i].body;
        bool movable = body_is_movable(body_model(world, body));
        if (body_is_awake(world, body) && !(solved && movable))
            world->bodies.items[body] = world->solver.starts.items[body];
        world->solver.solved.items[body] = solved && movable;
    }
}

static void keep_results(const Rattle *rattle, World *world, Island island)
{
    const Tally *tally = rattle->tallies.items;
    const Row *row = world->solver.rows->rows.items;
    for (int i = 0; i < island.joint_count; i++) {
        JointFrame frame = controls_joint_frame(world, island.joints[i]);
        Row rows[JOINT_MOST_ROWS];
        for (int own = 0, count = joint_make_rows(&frame, rows); own < count; own++, tally++, row++) {
            world->joints.items[island.joints[i]].forces[own] = (float)tally->force;
        }
    }
    for (int i = 0; i < island.contact_count; i++) {
        Contact *contact = &world->collision.contacts.items[island.contacts[i]];
        for (int own = 0; own < CONTACT_ROWS; own++, tally++, row++) {
            contact->forces[own] = (float)tally->force;
            contact->impulses[own] = world->plan.earlier_share * contact->impulses[own] + (float)tally->total;
            (own < 2 ? contact_ledger_add_normal : contact_ledger_add_friction)(world, row, tally->total);
        }
        contact->slip = (float)row_speed(row - 1, world->bodies.items);
    }
}

static bool has_loop(const World *world, Island island)
{
    int movable = 0;
    bool grounded = false;
    for (int i = 0; i < world->solver.rows->members.count; i++)
        movable += body_is_movable(body_model(world, world->solver.rows->members.items[i].body));
    int holding = 0;
    for (int i = 0; i < island.joint_count; i++) {
        const JointModel *joint = joint_model(world, island.joints[i]);
        holding += !joint->is_mouse;
        grounded |= !joint->is_mouse && (joint->a == NO_BODY || joint->b == NO_BODY ||
                                         !body_is_movable(body_model(world, joint->a)) ||
                                         !body_is_movable(body_model(world, joint->b)));
    }
    return holding >= movable + grounded;
}

/* Pulling a loop shut that is nearly straight would fling it sideways. Sweeps do it gently. */
static bool gapes(const Rattle *rattle, const World *world)
{
    for (int i = 0; i < rattle->joint_rows; i++) {
        const Row *row = &world->solver.rows->rows.items[i];
        if (row->kind == ROW_EQUAL && fabs(row->error) > WIDEST_GAPE * world->solver.rows->extent)
            return true;
    }
    return false;
}

static bool leave_to_sweeps(World *world, Island island, uint16_t respite)
{
    for (int i = 0; i < island.joint_count; i++)
        world->joints.items[island.joints[i]].respite = respite;
    return false;
}

bool rattle_advance(Rattle *rattle, World *world, Island island, double most_cost)
{
    RowSolver *solver = world->solver.rows;
    gather_rows(rattle, world, island);
    row_solver_arrange(solver, world);
    steady_tiny_bodies(rattle, world);
    if (gapes(rattle, world) && has_loop(world, island))
        return leave_to_sweeps(world, island, SHORT_RESPITE);

    /* Contacts alone are straight lines through a slice, which one substep follows exactly. */
    int substeps = island.joint_count > 0 ? FEWEST_SUBSTEPS : 1;
    double spring = fastest_spring(rattle, world);
    double bend = fastest_bend(rattle, world);
    while (substeps < MOST_SUBSTEPS &&
           (bend * world->slice > COMFORTABLE_PHASE * substeps ||
            (spring * world->slice > COMFORTABLE_PHASE * substeps && substeps * solver->cost < most_cost)))
        substeps *= 2;

    list_resize(&rattle->ledgers, island.joint_count);
    for (int i = 0; i < island.joint_count; i++)
        rattle->ledgers.items[i] = world->joints.items[island.joints[i]].ledger;
    for (; substeps <= MOST_SUBSTEPS && solver->cost <= most_cost && solver->work <= MOST_WORK;
         substeps *= 2) {
        if (try_substeps(rattle, world, island, substeps)) {
            keep_results(rattle, world, island);
            put_back(world, true);
            return true;
        }
        put_back(world, false);
        for (int i = 0; i < island.joint_count; i++)
            world->joints.items[island.joints[i]].ledger = rattle->ledgers.items[i];
        gather_rows(rattle, world, island);
        row_solver_load(solver);
    }
    /* A loop that cannot close stays that way, where a jerk is soon over. */
    return leave_to_sweeps(world, island, has_loop(world, island) ? LONG_RESPITE : SHORT_RESPITE);
}
