/* The impulses of one impact.
 *
 * Everything that closes at that instant bounces together, and joints and dead contacts pass the blow on at
 * once. A bouncy contact that was at rest is left for the next impact, at the same instant. That carries a
 * blow down a Newton's cradle, and keeps a symmetric one symmetric (Smith et al. 2012). */
#include "dynamics/impacts/impacts.h"

#include "dynamics/direct/row-solver.h"
#include "dynamics/stages.h"

/* Shares of the pair's size: how near a point must be to take part. */
static const double BOUNCY_REACH = 1e-6;
static const double DEAD_REACH = 1e-3;

/* Each round of the solve leaves one part in this of the error. */
static const double HARDNESS = 1e4;
enum {
    ROUNDS = 3
};

static void enlist(World *world, BodyIndex body, double time)
{
    Path *path = path_of(world, body);
    if (path->place == 0 && body_can_yield(body_model(world, body))) {
        path_firm_up(world, body, time);
        list_push(&world->impacts->cluster, body);
        path->place = world->impacts->cluster.count;
    }
    path_pose(world, body, time);
}

/* Whether to take in a constraint found from the cluster's member at `place`: not if an earlier member has
 * found it, nor if it would make the cluster larger than `most`. */
static bool may_take(World *world, const BodyIndex *bodies, int count, int place, int most)
{
    for (int i = 0; i < count; i++) {
        int own = path_of(world, bodies[i])->place;
        if (own == 0 ? body_can_yield(body_model(world, bodies[i])) && world->impacts->cluster.count >= most
                     : own < place)
            return false;
    }
    return true;
}

static void take_joint(World *world, JointIndex joint, int place, double time)
{
    BodyIndex bodies[JOINT_MOST_BODIES];
    int count = joint_bodies(world->blueprint, joint_model(world, joint), bodies);
    if (world->joints.items[joint].broken ||
        !may_take(world, bodies, count, place, world->effort.jointed_reach))
        return;
    for (int i = 0; i < count; i++)
        path_pose(world, bodies[i], time);

    /* Springs and motors have finite forces, and so give no impulse in an instant. */
    JointFrame frame =
        joint_frame(world->blueprint, world->impacts->instants.items, joint_model(world, joint));
    Row rows[JOINT_MOST_ROWS];
    bool holds = false;
    for (int i = joint_make_rows(&frame, rows); i-- > 0;) {
        if (rows[i].kind == ROW_EQUAL ||
            (rows[i].kind == ROW_APART && world->joints.items[joint].forces[i] > 0)) {
            list_push(&world->row_solver->rows, rows[i]);
            holds = true;
        }
    }
    for (int i = 0; holds && i < count; i++)
        enlist(world, bodies[i], time);
}

static void take_pair(World *world, const Pair *pair, double time, bool first)
{
    Impacts *impacts = world->impacts;
    Strike strike = {*pair, world->row_solver->rows.count, .restitution = sweep_restitution(world, pair)};
    double reach = (strike.restitution > 0 ? BOUNCY_REACH : DEAD_REACH) * pair->size;
    Vec2 points[4];
    Placed a = path_place(world, pair->piece_a, time, points);
    Placed b = path_place(world, pair->piece_b, time, NULL);
    reach += 1e-13 * vec2_length(b.pose.position);
    strike.manifold = pieces_meet(world, &a, &b, pair->size, reach, (PairHistory){0}).manifold;
    const Manifold *manifold = &strike.manifold;
    if (manifold->count == 0)
        return;

    Row rows[CONTACT_ROWS];
    bool touches = false;
    bool closes = first;
    for (int i = 0; i < 2; i++) {
        const ManifoldPoint *point = &manifold->points[MIN(i, manifold->count - 1)];
        rows[i] = pair_row(world, impacts->instants.items, pair, point->position, manifold->normal);
        if (i >= manifold->count || point->gap > reach) {
            rows[i].kind = ROW_IDLE;
            continue;
        }
        touches = true;
        closes |= -row_speed(&rows[i], impacts->instants.items) >
                  sweep_least_speed(world, pair, manifold->normal, time);
        strike.point = point->position;
    }
    if (!touches || (strike.restitution > 0 && !closes))
        return;

    rows[2] = pair_row(world, impacts->instants.items, pair, strike.point, vec2_right(manifold->normal));
    rows[2].kind = ROW_GRIP;
    rows[2].span = 2;
    rows[2].limit =
        pair_friction(world, pair, fabs(row_speed(&rows[2], impacts->instants.items)) > 1e-4 * pair->size);
    for (int i = 0; i < CONTACT_ROWS; i++)
        list_push(&world->row_solver->rows, rows[i]);
    list_push(&impacts->strikes, strike);
    BodyIndex bodies[JOINT_MOST_BODIES];
    for (int i = pair_bodies(world, pair, bodies); i-- > 0;)
        enlist(world, bodies[i], time);
}

static void take_neighbours(World *world, const Pair *first, int place, double time)
{
    const Blueprint *blueprint = world->blueprint;
    Impacts *impacts = world->impacts;
    BodyIndex body = impacts->cluster.items[place - 1];
    for (int i = blueprint->joints_start.items[body]; i < blueprint->joints_start.items[body + 1]; i++)
        take_joint(world, blueprint->body_joints.items[i], place, time);

    PieceRange pieces = body_model(world, body)->pieces;
    for (PieceIndex piece = pieces.first; piece < pieces.first + pieces.count; piece++) {
        path_find_near(world, piece, time, time, impacts_stay_local(world));
        for (int i = 0; i < impacts->near.count; i++) {
            Pair pair;
            BodyIndex bodies[JOINT_MOST_BODIES];
            if (pair_make(world, piece, impacts->near.items[i], &pair) && !(pair.flags & PAIR_SENSOR) &&
                (pair.piece_a != first->piece_a || pair.piece_b != first->piece_b) &&
                may_take(world, bodies, pair_bodies(world, &pair, bodies), pair.flags & PAIR_LINK ? 0 : place,
                         world->effort.touching_reach))
                take_pair(world, &pair, time, false);
        }
    }
}

static void make_demands(World *world)
{
    RowSolver *solver = world->row_solver;
    Impacts *impacts = world->impacts;
    /* A joint is asked only not to get worse: its speed now is the solvers' rounding. */
    for (int i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        Demand *demand = &solver->demands.items[i];
        demand->weight = row->kind == ROW_IDLE ? 0 : row_solver_rigid_weight(solver, world, row, HARDNESS);
        demand->low = row->kind == ROW_EQUAL && demand->weight > 0 ? -INFINITY : 0;
        demand->high = demand->weight > 0 ? INFINITY : 0;
        demand->impulse = row->kind == ROW_APART ? G_MINDOUBLE : 0;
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
    RowSolver *solver = world->row_solver;
    const Impacts *impacts = world->impacts;
    bool any = false;
    for (const Strike *strike = impacts->strikes.items;
         strike < impacts->strikes.items + impacts->strikes.count; strike++) {
        double kept = MIN(piece_finish(world, strike->pair.piece_a)->tangential_restitution,
                          piece_finish(world, strike->pair.piece_b)->tangential_restitution);
        int grip = strike->first_row + 2;
        Demand *demand = &solver->demands.items[grip];
        if (kept >= 1 || strike->restitution == 0 || demand[-1].impulse + demand[-2].impulse <= 0)
            continue;
        solver->rows.items[grip].kind = ROW_EQUAL;
        demand->excess -= kept * (demand->excess + solver->equations.items[grip].change);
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
    const RowSolver *solver = world->row_solver;
    const Impacts *impacts = world->impacts;
    double work = 0;
    double kinetic = 0;
    for (const Strike *strike = impacts->strikes.items;
         strike < impacts->strikes.items + impacts->strikes.count; strike++) {
        if (strike->restitution > 1)
            return 1;
        for (int i = strike->first_row; i < strike->first_row + CONTACT_ROWS; i++)
            work +=
                solver->demands.items[i].impulse * row_speed(&solver->rows.items[i], impacts->instants.items);
    }
    for (int i = 0; i < solver->masses.count; i++)
        kinetic += solver->masses.items[i] * solver->changes.items[i] * solver->changes.items[i] / 2;
    return work + kinetic > 1e-7 * kinetic ? MAX(-work / kinetic, 0) : 1;
}

static void tell_impacts(World *world, double share)
{
    const RowSolver *solver = world->row_solver;
    const Impacts *impacts = world->impacts;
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

static int wear_of(World *world, const Pair *pair)
{
    bool driven = body_model(world, pair->body_a)->motion == MOTION_KINEMATIC ||
                  body_model(world, pair->body_b)->motion == MOTION_KINEMATIC;
    return sweep_restitution(world, pair) == 1 && !driven && !world_is_crowded(world) ? PERFECT_WEAR
                                                                                      : OTHER_WEAR;
}

void strike(World *world, const Pair *pair, double time)
{
    Impacts *impacts = world->impacts;
    RowSolver *solver = world->row_solver;
    solver->rows.count = impacts->cluster.count = impacts->strikes.count = 0;
    BodyIndex bodies[JOINT_MOST_BODIES];
    for (int i = pair_bodies(world, pair, bodies); i-- > 0;)
        enlist(world, bodies[i], time);
    int struck = impacts->cluster.count;
    int wear = wear_of(world, pair);
    take_pair(world, pair, time, true);
    for (int place = 1; place <= impacts->cluster.count; place++)
        take_neighbours(world, pair, place, time);

    row_solver_arrange(solver, world);
    make_demands(world);
    solve_exactly(solver);
    if (demand_less_sliding(world))
        solve_exactly(solver);
    double share = harmless_share(world);
    tell_impacts(world, share);
    for (int i = 0; i < solver->changes.count; i++)
        solver->changes.items[i] *= share;

    for (int i = 0; i < solver->members.count; i++) {
        const Member *member = &solver->members.items[i];
        BodyState after = impacts->instants.items[member->body];
        row_solver_apply(solver, member, &after);
        if (member->linear >= 0 || member->angular >= 0)
            path_deflect(world, member->body, time, &after);
    }
    for (int i = 0; i < impacts->cluster.count; i++) {
        Path *path = path_of(world, impacts->cluster.items[i]);
        path->place = 0;
        path->turns++;
        path->wear += i < struck ? wear : 0;
    }
}
