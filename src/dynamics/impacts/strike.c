/* The impulses of one impact. */
#include "dynamics/contacts/events.h"
#include "dynamics/impacts/impacts.h"
#include "dynamics/rows/row-solver.h"
#include "dynamics/state/contact-ledger.h"
#include "dynamics/state/joint-ledger.h"

/* Each round of the solve leaves one part in this of the error. */
static const double HARDNESS = 1e4;
enum {
    ROUNDS = 3
};

static bool was_struck(World *world, const Row *row)
{
    for (int i = 0; i < row->count; i++)
        if (path_of(world, row->terms[i].body)->turns > 0)
            return true;
    return false;
}

static void make_demands(World *world)
{
    RowSolver *solver = world->solver.rows;
    Impacts *impacts = world->solver.impacts;
    for (int i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        Demand *demand = &solver->demands.items[i];
        bool rigid = row->kind != ROW_IDLE && row->kind != ROW_SPRING;
        demand->weight = rigid ? row_solver_rigid_weight(solver, world, row, HARDNESS) : 0;
        demand->low = row->kind == ROW_EQUAL && demand->weight > 0 ? -INFINITY : 0;
        demand->high = demand->weight > 0 ? INFINITY : 0;
        demand->impulse = row->kind == ROW_APART ? G_MINDOUBLE : 0;
        /* A joint's speed is the solvers' rounding, and need only not get worse. But an earlier blow that
         * stopped short of it has left it parting, and levers would magnify that from blow to blow. */
        if (was_struck(world, row))
            demand->excess = row_speed(row, impacts->instants.items);
    }
    for (const Strike *strike = impacts->strikes.items;
         strike < impacts->strikes.items + impacts->strikes.count; strike++) {
        for (int i = strike->first_row; i < strike->first_row + CONTACT_ROWS; i++) {
            double speed = row_speed(&solver->rows.items[i], impacts->instants.items);
            bool bounces = solver->rows.items[i].kind == ROW_APART && speed < 0;
            solver->demands.items[i].excess = bounces ? (1 + strike->restitution) * speed : speed;
        }
    }
}

static void solve_exactly(RowSolver *solver)
{
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; round > 0 && i < solver->rows.count; i++)
            solver->demands.items[i].base = solver->demands.items[i].impulse;
        row_solver_solve(solver);
    }
}

/* A rebound keeps only a share of the sliding that friction has left. Returns whether any wants less. */
static bool demand_less_sliding(World *world)
{
    RowSolver *solver = world->solver.rows;
    const Impacts *impacts = world->solver.impacts;
    bool any = false;
    for (const Strike *strike = impacts->strikes.items;
         strike < impacts->strikes.items + impacts->strikes.count; strike++) {
        double kept = MIN(piece_material(world, strike->pair.piece_a)->tangential_restitution,
                          piece_material(world, strike->pair.piece_b)->tangential_restitution);
        int tangent = strike->first_row + 2;
        Demand *demand = &solver->demands.items[tangent];
        if (kept >= 1 || strike->restitution == 0 || demand[-1].impulse + demand[-2].impulse <= 0)
            continue;
        solver->rows.items[tangent].kind = ROW_EQUAL;
        demand->excess -= kept * (demand->excess + solver->equations.items[tangent].change);
        demand->low = -INFINITY;
        demand->high = INFINITY;
        any = true;
    }
    return any;
}

/* Newton's law of restitution can make energy, when friction or several bounces act at once. Returns the
 * share of the impulses that makes none: the energy gained by a share s is s·work + s²·kinetic. */
static double harmless_share(const World *world)
{
    const RowSolver *solver = world->solver.rows;
    const Impacts *impacts = world->solver.impacts;
    double work = 0;
    double kinetic = 0;
    for (const Strike *strike = impacts->strikes.items;
         strike < impacts->strikes.items + impacts->strikes.count; strike++)
        if (strike->restitution > 1)
            return 1;
    for (int i = 0; i < solver->rows.count; i++)
        work += solver->demands.items[i].impulse * row_speed(&solver->rows.items[i], impacts->instants.items);
    for (int i = 0; i < solver->masses.count; i++)
        kinetic += solver->masses.items[i] * solver->changes.items[i] * solver->changes.items[i] / 2;
    return work + kinetic > 1e-7 * kinetic ? MAX(-work / kinetic, 0) : 1;
}

static void tell_impacts(World *world, double share)
{
    const RowSolver *solver = world->solver.rows;
    const Impacts *impacts = world->solver.impacts;
    for (const Strike *strike = impacts->strikes.items;
         strike < impacts->strikes.items + impacts->strikes.count; strike++) {
        WorldEvent event = {EVENT_CONTACT_BEGAN, strike->pair.body_a,    strike->pair.body_b, NO_JOINT,
                            strike->point,       strike->manifold.normal};
        for (int i = strike->first_row; i < strike->first_row + 2; i++) {
            event.impulse += share * solver->demands.items[i].impulse;
            if (solver->rows.items[i].kind == ROW_APART)
                event.speed = MAX(event.speed, -row_speed(&solver->rows.items[i], impacts->instants.items));
        }
        if (event.impulse > 0 && (strike == impacts->strikes.items || strike->restitution > 0))
            events_note_impact(world, event);
    }
}

static void record_impulses(World *world, double share)
{
    const RowSolver *solver = world->solver.rows;
    const Impacts *impacts = world->solver.impacts;
    for (int i = 0; i < impacts->strikes.count; i++)
        for (int own = 0, row = impacts->strikes.items[i].first_row; own < CONTACT_ROWS; own++, row++)
            (own < 2 ? contact_ledger_add_normal : contact_ledger_add_friction)(
                world, &solver->rows.items[row], share * solver->demands.items[row].impulse);
    for (int i = 0; i < impacts->joint_rows.count; i++) {
        JointRow held = impacts->joint_rows.items[i];
        JointFrame frame =
            joint_frame(world->blueprint, impacts->instants.items, joint_model(world, held.joint));
        joint_ledger_add(world, held.joint, &frame, &solver->rows.items[held.row],
                         share * solver->demands.items[held.row].impulse);
    }
}

static int work_of(World *world, const Pair *pair)
{
    bool driven = body_model(world, pair->body_a)->motion == MOTION_KINEMATIC ||
                  body_model(world, pair->body_b)->motion == MOTION_KINEMATIC;
    return sweep_restitution(world, pair) == 1 && !driven && !world_is_crowded(world) ? ELASTIC_IMPACT_WORK
                                                                                      : OTHER_IMPACT_WORK;
}

static void deflect_members(World *world, double time)
{
    const RowSolver *solver = world->solver.rows;
    for (int i = 0; i < solver->members.count; i++) {
        const Member *member = &solver->members.items[i];
        BodyState after = world->solver.impacts->instants.items[member->body];
        row_solver_apply(solver, member, &after);
        if (member->linear >= 0 || member->angular >= 0)
            path_deflect(world, member->body, time, &after);
        world->solver.impacts->instants.items[member->body] = after;
    }
}

/* The new paths stretch springs for the rest of the slice, which would make energy if the springs did not
 * pull back. Their pull comes after the bounce, so it is a solve of its own. Returns whether there are any.
 */
static bool demand_recoil(World *world, double time, double share)
{
    RowSolver *solver = world->solver.rows;
    bool any = false;
    for (int i = 0; i < solver->rows.count; i++) {
        Row *row = &solver->rows.items[i];
        Demand *demand = &solver->demands.items[i];
        demand->base = demand->impulse = demand->excess = 0;
        if (row->kind == ROW_SPRING) {
            *demand = (Demand){share * solver->equations.items[i].change, spring_weight(world, row, time),
                               .low = -INFINITY, .high = INFINITY};
            any = true;
        } else if (row->kind == ROW_APART) {
            demand->excess = MAX(row_speed(row, world->solver.impacts->instants.items), 0);
        }
    }
    /* Friction may have been made rigid for the rebound. */
    for (int i = 0; i < world->solver.impacts->strikes.count; i++)
        solver->rows.items[world->solver.impacts->strikes.items[i].first_row + 2].kind = ROW_FRICTION;
    return any;
}

void strike(World *world, const Pair *pair, double time)
{
    Impacts *impacts = world->solver.impacts;
    RowSolver *solver = world->solver.rows;
    int struck = cluster_gather(world, pair, time);
    int work = work_of(world, pair);

    row_solver_arrange(solver, world);
    make_demands(world);
    solve_exactly(solver);
    if (demand_less_sliding(world))
        solve_exactly(solver);
    double share = harmless_share(world);
    tell_impacts(world, share);
    record_impulses(world, share);
    for (int i = 0; i < solver->changes.count; i++)
        solver->changes.items[i] *= share;
    deflect_members(world, time);

    if (demand_recoil(world, time, share)) {
        row_solver_load(solver);
        row_solver_solve(solver);
        record_impulses(world, 1);
        deflect_members(world, time);
    }
    for (int i = 0; i < impacts->cluster.count; i++) {
        Path *path = path_of(world, impacts->cluster.items[i]);
        path->place = 0;
        path->turns++;
        path->work += i < struck ? work : 0;
    }
}
