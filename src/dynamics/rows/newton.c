/* Newton's method on a row solver's rows. */
#include "dynamics/rows/row-solver.h"

/* A solve stops after about this many multiplications, or at these counts. */
static const double MOST_WORK = 5e5;
enum {
    FEWEST_STEPS = 6,
    MOST_STEPS = 40,
    MOST_FRICTION_ROUNDS = 8,
    LINE_SEARCH_STEPS = 24
};

static const double FRICTION_TOLERANCE = 1e-6;

static double apply_row(const Equation *equation, const double *values)
{
    double sum = 0;
    for (int i = 0; i < equation->count; i++)
        sum += equation->coefficients[i] * values[equation->unknowns[i]];
    return sum;
}

static double unclamped(const Demand *demand, double change)
{
    return demand->base - demand->weight * (demand->excess + change);
}

static Clamp clamp_of(const Demand *demand, double impulse, double tolerance)
{
    return impulse <= demand->low + tolerance    ? CLAMP_LOW
           : impulse >= demand->high - tolerance ? CLAMP_HIGH
                                                 : CLAMP_NONE;
}

/* Returns how far the limits moved. */
static double set_cap(Demand *demand, double cap)
{
    double moved = fabs(cap - demand->prior - demand->high);
    demand->low = -cap - demand->prior;
    demand->high = cap - demand->prior;
    return moved;
}

/* Two drives at right angles share one limit, in the direction in which they would push if they could. */
static double share_cap(RowSolver *solver, int second, bool solved)
{
    Demand *pair = &solver->demands.items[second - 1];
    double wish[2];
    for (int i = 0; i < 2; i++) {
        double speed = pair[i].excess + (solved ? solver->equations.items[second - 1 + i].change : 0);
        wish[i] = pair[i].prior + pair[i].impulse - solver->mass / solver->members.count * speed;
    }
    double length = vec2_length(vec2(wish[0], wish[1]));
    double moved = 0;
    for (int i = 0; i < 2; i++)
        moved += set_cap(&pair[i], length > pair[i].cap ? pair[i].cap * fabs(wish[i]) / length : pair[i].cap);
    return moved;
}

/* Friction's limit depends on the answer, so it follows a round behind. Returns whether any that binds moved.
 */
static bool update_limits(RowSolver *solver, bool solved)
{
    double moved = 0;
    double total = 0;
    for (int i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        Demand *demand = &solver->demands.items[i];
        if (row->kind == ROW_FRICTION) {
            double load = 0;
            for (int back = 1; back <= row->span; back++)
                load += demand[-back].prior + demand[-back].impulse;
            double shift = set_cap(demand, row->limit * MAX(load, 0));
            if (solved && (solver->equations.items[i].clamp != CLAMP_NONE ||
                           clamp_of(demand, demand->impulse, 0) != CLAMP_NONE))
                moved += shift;
        } else if (row->kind == ROW_DRIVE && row->span > 0) {
            moved += share_cap(solver, i, solved);
        } else if (row->kind == ROW_DRIVE && !solved) {
            set_cap(demand, demand->cap);
        }
        total += fabs(demand->impulse);
    }
    return moved > FRICTION_TOLERANCE * total;
}

static void factor(RowSolver *solver)
{
    skyline_set_diagonal(&solver->matrix, solver->masses.items);
    for (int i = 0; i < solver->rows.count; i++) {
        Equation *equation = &solver->equations.items[i];
        equation->factored_free = equation->clamp == CLAMP_NONE;
        for (int first = 0; equation->factored_free && first < equation->count; first++) {
            double scaled = solver->demands.items[i].weight * equation->coefficients[first];
            for (int second = 0; second <= first; second++) {
                int a = equation->unknowns[first];
                int b = equation->unknowns[second];
                *skyline_entry(&solver->matrix, MAX(a, b), MIN(a, b)) +=
                    scaled * equation->coefficients[second];
            }
        }
    }
    skyline_factor(&solver->matrix, solver->masses.items);
    solver->factored = true;
}

/* Leaves in `steps` the way from the present changes to the minimum for the present clamps. */
static void find_step(RowSolver *solver)
{
    double *steps = solver->steps.items;
    for (int i = 0; i < solver->steps.count; i++)
        steps[i] = -solver->masses.items[i] * solver->changes.items[i];
    for (int i = 0; i < solver->rows.count; i++) {
        const Equation *equation = &solver->equations.items[i];
        const Demand *demand = &solver->demands.items[i];
        bool is_free = equation->clamp == CLAMP_NONE;
        solver->factored = solver->factored && is_free == equation->factored_free;
        double impulse = is_free                        ? unclamped(demand, equation->change)
                         : equation->clamp == CLAMP_LOW ? demand->low
                                                        : demand->high;
        for (int entry = 0; impulse != 0 && entry < equation->count; entry++)
            steps[equation->unknowns[entry]] += impulse * equation->coefficients[entry];
    }
    solver->work += solver->factored ? solver->cost / 4 : solver->cost;
    if (!solver->factored)
        factor(solver);
    skyline_solve(&solver->matrix, steps);
    for (int i = 0; i < solver->rows.count; i++)
        solver->equations.items[i].slope = apply_row(&solver->equations.items[i], steps);
}

/* The share of the step at which the function is least. Its derivative along the step rises in straight
 * pieces, so Newton's method, kept inside a bracket, lands on the root. */
static double search_line(const RowSolver *solver)
{
    double at_start = 0;
    double inertia = 0;
    for (int i = 0; i < solver->steps.count; i++) {
        double momentum = solver->masses.items[i] * solver->steps.items[i];
        at_start += momentum * solver->changes.items[i];
        inertia += momentum * solver->steps.items[i];
    }

    double low = 0;
    double high = 1;
    double share = 1;
    for (int round = 0; round < LINE_SEARCH_STEPS; round++) {
        double derivative = at_start + share * inertia;
        double curvature = inertia;
        for (int i = 0; i < solver->rows.count; i++) {
            const Equation *equation = &solver->equations.items[i];
            const Demand *demand = &solver->demands.items[i];
            double impulse = unclamped(demand, equation->change + share * equation->slope);
            derivative -= equation->slope * CLAMP(impulse, demand->low, demand->high);
            if (impulse > demand->low && impulse < demand->high)
                curvature += demand->weight * equation->slope * equation->slope;
        }
        if (fabs(derivative) <= 1e-9 * curvature || (derivative < 0 && share == 1))
            break;
        *(derivative < 0 ? &low : &high) = share;
        share -= derivative / curvature;
        share = share > low && share < high ? share : (low + high) / 2;
    }
    return share;
}

/* Returns whether any row's clamp changed. */
static bool take_step(RowSolver *solver, double share)
{
    for (int i = 0; i < solver->steps.count; i++)
        solver->changes.items[i] += share * solver->steps.items[i];
    double total = 0;
    double misjudged = 0;
    for (int i = 0; i < solver->rows.count; i++) {
        Equation *equation = &solver->equations.items[i];
        Demand *demand = &solver->demands.items[i];
        equation->change += share * equation->slope;
        double impulse = unclamped(demand, equation->change);
        double assumed = equation->clamp == CLAMP_NONE  ? impulse
                         : equation->clamp == CLAMP_LOW ? demand->low
                                                        : demand->high;
        demand->impulse = CLAMP(impulse, demand->low, demand->high);
        equation->clamp = clamp_of(demand, impulse, 0);
        misjudged += fabs(demand->impulse - assumed);
        total += fabs(demand->impulse);
    }
    return share < 1 || misjudged > 1e-9 * total;
}

void row_solver_solve(RowSolver *solver)
{
    update_limits(solver, false);
    list_resize_zeroed(&solver->changes, solver->masses.count);
    for (int i = 0; i < solver->rows.count; i++) {
        const Demand *demand = &solver->demands.items[i];
        double range = demand->high - demand->low;
        solver->equations.items[i].change = 0;
        solver->equations.items[i].clamp =
            clamp_of(demand, demand->impulse, range < INFINITY ? 1e-5 * range : 0);
    }

    int most_steps = (int)CLAMP(MOST_WORK / (solver->cost + 1), FEWEST_STEPS, MOST_STEPS);
    for (int step = 0, rounds = 0; step < most_steps; step++) {
        find_step(solver);
        /* The first step trusts the guess, as rows near their limits all look clamped from afar. */
        if (take_step(solver, step == 0 ? 1 : search_line(solver)))
            continue;
        if (++rounds > MOST_FRICTION_ROUNDS || !update_limits(solver, true))
            break;
        for (int i = 0; i < solver->rows.count; i++) {
            const Demand *demand = &solver->demands.items[i];
            solver->equations.items[i].clamp =
                clamp_of(demand, unclamped(demand, solver->equations.items[i].change), 0);
        }
    }
}
