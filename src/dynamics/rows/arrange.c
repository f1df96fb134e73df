/* Numbering a row solver's unknowns, in reverse Cuthill-McKee order. */
#include "dynamics/rows/row-solver.h"

/* Beyond this many times a row's own mass, double precision would lose the masses altogether. */
static const double HARDEST = 1e12;

RowSolver *row_solver_new(void)
{
    return g_new0(RowSolver, 1);
}

void row_solver_free(RowSolver *solver)
{
    list_free(&solver->rows);
    list_free(&solver->demands);
    list_free(&solver->members);
    list_free(&solver->places);
    list_free(&solver->equations);
    list_free(&solver->masses);
    list_free(&solver->changes);
    list_free(&solver->steps);
    list_free(&solver->found);
    list_free(&solver->queue);
    list_free(&solver->row_starts);
    list_free(&solver->body_rows);
    skyline_clear(&solver->matrix);
    g_free(solver);
}

enum {
    UNSEEN = -1
};

/* Lists the bodies in `found`, and the rows of each. */
static void index_rows(RowSolver *solver, const World *world)
{
    list_resize(&solver->places, world->bodies.count);
    int32_t *places = solver->places.items;
    for (int i = 0; i < solver->rows.count; i++)
        for (int term = 0; term < solver->rows.items[i].count; term++)
            places[solver->rows.items[i].terms[term].body] = UNSEEN;

    solver->found.count = 0;
    list_resize_zeroed(&solver->row_starts, 2);
    for (int i = 0; i < solver->rows.count; i++) {
        for (int term = 0; term < solver->rows.items[i].count; term++) {
            BodyIndex body = solver->rows.items[i].terms[term].body;
            if (places[body] == UNSEEN) {
                places[body] = solver->found.count;
                list_push(&solver->found, body);
                list_push(&solver->row_starts, 0);
            }
            solver->row_starts.items[places[body] + 2]++;
        }
    }

    int32_t *starts = solver->row_starts.items;
    for (int i = 1; i < solver->row_starts.count; i++)
        starts[i] += starts[i - 1];
    list_resize(&solver->body_rows, starts[solver->row_starts.count - 1]);
    for (int i = 0; i < solver->rows.count; i++)
        for (int term = 0; term < solver->rows.items[i].count; term++)
            solver->body_rows.items[starts[places[solver->rows.items[i].terms[term].body] + 1]++] = i;
}

/* Appends to the queue, breadth first, the unmarked bodies that `seed` can move. */
static void spread_from(RowSolver *solver, World *world, BodyIndex seed)
{
    int32_t *marks = world->marks.items;
    int next = solver->queue.count;
    marks[seed] = 1;
    list_push(&solver->queue, seed);
    for (; next < solver->queue.count && body_is_movable(body_model(world, seed)); next++) {
        const int32_t *start = &solver->row_starts.items[solver->places.items[solver->queue.items[next]]];
        for (int i = start[0]; i < start[1]; i++) {
            const Row *row = &solver->rows.items[solver->body_rows.items[i]];
            for (int term = 0; term < row->count; term++) {
                BodyIndex body = row->terms[term].body;
                if (!marks[body] && body_is_movable(body_model(world, body))) {
                    marks[body] = 1;
                    list_push(&solver->queue, body);
                }
            }
        }
    }
}

static void order_bodies(RowSolver *solver, World *world)
{
    solver->queue.count = 0;
    for (int i = 0; i < solver->found.count; i++) {
        if (world->marks.items[solver->found.items[i]])
            continue;
        /* A first spread finds a far end, from which the fronts are narrowest. */
        int first = solver->queue.count;
        spread_from(solver, world, solver->found.items[i]);
        BodyIndex far_end = solver->queue.items[solver->queue.count - 1];
        while (solver->queue.count > first)
            world->marks.items[solver->queue.items[--solver->queue.count]] = 0;
        spread_from(solver, world, far_end);
    }
    for (int i = 0; i < solver->found.count; i++)
        world->marks.items[solver->found.items[i]] = 0;
}

static void number_unknowns(RowSolver *solver, const World *world)
{
    solver->members.count = solver->masses.count = 0;
    solver->mass = solver->extent = 0;
    Aabb spread = AABB_EMPTY;
    for (int i = solver->queue.count; i-- > 0;) {
        Member member = {solver->queue.items[i], -1, -1};
        const BodyModel *model = body_model(world, member.body);
        if (model->inverse_mass > 0) {
            member.linear = solver->masses.count;
            list_push(&solver->masses, model->mass);
            list_push(&solver->masses, model->mass);
        }
        if (model->inverse_inertia > 0) {
            member.angular = solver->masses.count;
            list_push(&solver->masses, 1 / model->inverse_inertia);
        }
        if (body_is_movable(model)) {
            solver->mass += model->mass;
            solver->extent = MAX(solver->extent, model->reach + model->size);
            solver->extent = MAX(
                solver->extent, sqrt(body_detail(world->blueprint, member.body)->mass.inertia / model->mass));
            spread = aabb_include(spread, world->bodies.items[member.body].center);
        }
        solver->places.items[member.body] = solver->members.count;
        list_push(&solver->members, member);
    }
    if (!aabb_is_empty(spread))
        solver->extent += vec2_length(aabb_size(spread));
}

static void add_entry(Equation *equation, int unknown, double coefficient)
{
    equation->unknowns[equation->count] = unknown;
    equation->coefficients[equation->count++] = coefficient;
}

void row_solver_load(RowSolver *solver)
{
    solver->factored = false;
    for (int i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        Equation *equation = &solver->equations.items[i];
        equation->count = 0;
        for (const RowTerm *term = row->terms; term < row->terms + row->count; term++) {
            const Member *member = &solver->members.items[solver->places.items[term->body]];
            if (member->linear >= 0) {
                add_entry(equation, member->linear, term->linear.x);
                add_entry(equation, member->linear + 1, term->linear.y);
            }
            if (member->angular >= 0)
                add_entry(equation, member->angular, term->angular);
        }
    }
}

static void shape_matrix(RowSolver *solver)
{
    IndexList *firsts = &solver->matrix.firsts;
    list_resize(firsts, solver->masses.count);
    for (int i = 0; i < firsts->count; i++)
        firsts->items[i] = i;
    for (int i = 0; i < solver->rows.count; i++) {
        const Equation *equation = &solver->equations.items[i];
        int lowest = G_MAXINT;
        for (int entry = 0; entry < equation->count; entry++)
            lowest = MIN(lowest, equation->unknowns[entry]);
        for (int entry = 0; entry < equation->count; entry++)
            firsts->items[equation->unknowns[entry]] = MIN(firsts->items[equation->unknowns[entry]], lowest);
        for (int term = 0; term < solver->rows.items[i].count; term++)
            solver->extent = MAX(solver->extent, solver->rows.items[i].terms[term].arm);
    }
    solver->work = 0;
    solver->cost = skyline_lay_out(&solver->matrix) + 50.0 * solver->rows.count;
}

void row_solver_arrange(RowSolver *solver, World *world)
{
    index_rows(solver, world);
    order_bodies(solver, world);
    number_unknowns(solver, world);
    list_resize(&solver->equations, solver->rows.count);
    list_resize_zeroed(&solver->demands, solver->rows.count);
    list_resize(&solver->changes, solver->masses.count);
    list_resize(&solver->steps, solver->masses.count);
    row_solver_load(solver);
    shape_matrix(solver);
}

double row_solver_rigid_weight(const RowSolver *solver, const World *world, const Row *row, double hardness)
{
    double inverse_mass = row_inverse_mass(row, world->blueprint->bodies.items);
    if (!(inverse_mass > 0))
        return 0;
    double reach = 0;
    for (const RowTerm *term = row->terms; term < row->terms + row->count; term++) {
        double turning = body_is_movable(body_model(world, term->body)) ? term->angular / solver->extent : 0;
        reach = MAX(reach, MAX(vec2_length_squared(term->linear), turning * turning));
    }
    return MIN(hardness * solver->mass / reach, HARDEST / inverse_mass);
}

void row_solver_apply(const RowSolver *solver, const Member *member, BodyState *body)
{
    const double *changes = solver->changes.items;
    if (member->linear >= 0)
        body->velocity = vec2_add(body->velocity, vec2(changes[member->linear], changes[member->linear + 1]));
    if (member->angular >= 0)
        body->spin += changes[member->angular];
}
