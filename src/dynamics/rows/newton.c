/* Newton's method on a row system, inside an augmented Lagrangian.
 *
 * The equations say that u is the minimum of a convex function made of quadratic pieces, one for each choice
 * of which rows are clamped. Newton's method jumps to the minimum of the present piece, so it takes as many
 * steps as it needs to learn the clamps: one, when they are the same as last time.
 *
 * That leaves a rigid row with the speed (base − λ) / weight. Taking λ as the next base and solving again
 * shrinks it by the row's mass over its weight (Hestenes 1969; Powell 1969), whatever the force. Friction's
 * limit depends on the answer, so it follows in the same rounds. */
#include "dynamics/rows/newton.h"

enum {
    /* Whole steps are quickest but may go round in a circle; after these, each step must go downhill. */
    WHOLE_STEPS = 12,
    MOST_STEPS = 60,
    MOST_ROUNDS = 24,
    LINE_SEARCH_STEPS = 24
};

static const double FRICTION_TOLERANCE = 1e-5;

/* In a heap friction has no one answer, and the rounds may wander among them for ever. So each round that it
 * prolongs loosens the tolerances, and friction's by the square: the more, the more equations there are. */
static const double LOOSENING_AN_EQUATION = 0.04;
static const double MOST_LOOSENING = 3;
static const double LOOSEST = 70;

/* A round that leaves more than this share of the speed in the rigid rows is getting nowhere. */
static const double STALLED = 0.5;

static const Work EQUATION_WORK = 22;
static const Work SOLVE_WORK = 60;

static inline double unclamped(const Equation *equation, double change)
{
    return equation->base - equation->weight * (equation->excess + change);
}

static inline Clamp clamp_of(const Equation *equation, double impulse, double margin)
{
    return impulse <= equation->low + margin    ? CLAMP_LOW
           : impulse >= equation->high - margin ? CLAMP_HIGH
                                                : CLAMP_NONE;
}

/* Its impulse if its clamp is what it is taken to be. */
static inline double assumed_impulse(const Equation *equation)
{
    return equation->clamp == CLAMP_NONE  ? unclamped(equation, equation->change)
           : equation->clamp == CLAMP_LOW ? equation->low
                                          : equation->high;
}

/* Leaves in `steps` the way from the present changes to the minimum for the present clamps. */
static bool find_step(RowSystem *system)
{
    Triple *steps = system->steps.items;
    for (int node = 0; node < system->steps.count; node++)
        for (int k = 0; k < 3; k++)
            steps[node].at[k] = -system->masses.items[node].at[k] * system->changes.items[node].at[k];
    for (int i = 0; i < system->equations.count; i++) {
        const Jacobian *jacobian = &system->equations.items[i].jacobian;
        double impulse = assumed_impulse(&system->equations.items[i]);
        for (int term = 0; impulse != 0 && term < jacobian->count; term++)
            for (int k = 0; k < 3; k++)
                steps[jacobian->nodes[term]].at[k] += impulse * jacobian->terms[term].at[k];
    }
    system->work += SOLVE_WORK + EQUATION_WORK * system->equations.count;
    return system->work <= system->most_work && row_system_invert(system);
}

/* The share of the step at which the function is least. Its derivative along the step rises in straight
 * pieces, so Newton's method, kept inside a bracket, lands on the root. */
static double search_line(RowSystem *system)
{
    double at_start = 0;
    double inertia = 0;
    for (int node = 0; node < system->steps.count; node++) {
        for (int k = 0; k < 3; k++) {
            double momentum = system->masses.items[node].at[k] * system->steps.items[node].at[k];
            at_start += momentum * system->changes.items[node].at[k];
            inertia += momentum * system->steps.items[node].at[k];
        }
    }
    for (int i = 0; i < system->equations.count; i++)
        system->equations.items[i].slope =
            jacobian_apply(&system->equations.items[i].jacobian, system->steps.items);

    double low = 0;
    double high = 1;
    double share = 1;
    for (int round = 0; round < LINE_SEARCH_STEPS; round++) {
        double derivative = at_start + share * inertia;
        double curvature = inertia;
        for (int i = 0; i < system->equations.count; i++) {
            const Equation *equation = &system->equations.items[i];
            double impulse = unclamped(equation, equation->change + share * equation->slope);
            derivative -= equation->slope * CLAMP(impulse, equation->low, equation->high);
            if (impulse > equation->low && impulse < equation->high)
                curvature += equation->weight * equation->slope * equation->slope;
        }
        system->work += EQUATION_WORK / 4 * system->equations.count;
        if (fabs(derivative) <= 1e-9 * curvature || (derivative < 0 && share == 1))
            break;
        *(derivative < 0 ? &low : &high) = share;
        share -= derivative / curvature;
        share = share > low && share < high ? share : (low + high) / 2;
    }
    return share;
}

/* Returns whether the clamp was wrong by enough to matter. A row that carries nothing and is about to part
 * fits either way, and must not keep a solve from ending. */
static inline bool revise_clamp(Equation *equation, double resolution, bool whole)
{
    double wanted = unclamped(equation, equation->change);
    double assumed = assumed_impulse(equation);
    equation->impulse = CLAMP(wanted, equation->low, equation->high);
    if (G_LIKELY(equation->impulse == assumed))
        return false;

    double misjudged = fabs(equation->impulse - assumed);
    bool was_free = equation->clamp == CLAMP_NONE;
    if (whole && (misjudged * equation->inverse_mass <= resolution ||
                  (!was_free && fabs(wanted - assumed) <= resolution * equation->weight))) {
        equation->impulse = was_free ? equation->impulse : assumed;
        return false;
    }
    /* Sliding that reverses has most likely stopped in between. */
    equation->clamp = (uint8_t)(was_free || !whole ? clamp_of(equation, wanted, 0) : CLAMP_NONE);
    return true;
}

static void take_step(RowSystem *system, double share)
{
    for (int node = 0; node < system->steps.count; node++)
        for (int k = 0; k < 3; k++)
            system->changes.items[node].at[k] += share * system->steps.items[node].at[k];
}

/* Only at the end of a whole step are the changes those that the impulses make, as momentum demands. */
static SolveOutcome end_unsettled(RowSystem *system)
{
    if (!find_step(system))
        return SOLVE_TOO_COSTLY;
    take_step(system, 1);
    for (int i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        equation->change = jacobian_apply(&equation->jacobian, system->changes.items);
        equation->impulse = assumed_impulse(equation);
    }
    return SOLVE_UNSETTLED;
}

static SolveOutcome minimise(RowSystem *system)
{
    for (int step = 0; step < MOST_STEPS; step++) {
        if (!find_step(system))
            return SOLVE_TOO_COSTLY;
        double share = step < WHOLE_STEPS ? 1 : search_line(system);
        take_step(system, share);

        bool revised = share < 1;
        for (int i = 0; i < system->equations.count; i++) {
            Equation *equation = &system->equations.items[i];
            equation->change = jacobian_apply(&equation->jacobian, system->changes.items);
            revised |= revise_clamp(equation, system->resolution * system->looseness, share == 1);
        }
        if (!revised)
            return SOLVE_DONE;
        /* A search needs the clamps of the very point that it starts from. */
        for (int i = 0; step + 1 >= WHOLE_STEPS && i < system->equations.count; i++) {
            Equation *equation = &system->equations.items[i];
            equation->clamp = (uint8_t)clamp_of(equation, unclamped(equation, equation->change), 0);
        }
    }
    return end_unsettled(system);
}

/* Returns whether the last answer misses the new bound by enough to matter. */
static bool set_bound(const RowSystem *system, Equation *equation, double bound)
{
    double beyond = fabs(equation->prior + equation->impulse) - bound;
    bool slides =
        equation->clamp != CLAMP_NONE && fabs(equation->excess + equation->change) > system->resolution;
    equation->low = -bound - equation->prior;
    equation->high = bound - equation->prior;
    double missed =
        (slides ? fabs(beyond) : beyond) - FRICTION_TOLERANCE * system->looseness * system->looseness * bound;
    return missed * equation->inverse_mass > system->resolution * system->looseness;
}

/* Two drives at right angles share one limit, in the direction in which they would push if they could. */
static bool share_bound(const RowSystem *system, Equation *pair)
{
    double wish[2];
    double mass = 1 / MAX(pair[0].inverse_mass + pair[1].inverse_mass, 1 / system->mass);
    for (int i = 0; i < 2; i++)
        wish[i] = pair[i].prior + pair[i].impulse - mass * (pair[i].excess + pair[i].change);
    double length = vec2_length(vec2(wish[0], wish[1]));
    bool missed = false;
    for (int i = 0; i < 2; i++)
        missed |= set_bound(system, &pair[i],
                            pair[i].limit * (length > pair[i].limit ? fabs(wish[i]) / length : 1));
    return missed;
}

static double friction_bound(const Equation *friction)
{
    double load = 0;
    for (int back = 1 + friction->rolls; back <= friction->span; back++)
        load += friction[-back].prior + friction[-back].impulse;
    return friction->limit * MAX(load, 0);
}

static bool update_bounds(RowSystem *system)
{
    bool missed = false;
    for (int i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        if (equation->kind == ROW_FRICTION)
            missed |= set_bound(system, equation, friction_bound(equation));
        else if (equation->kind == ROW_DRIVE && equation->span > 0)
            missed |= share_bound(system, equation - 1);
    }
    return missed;
}

static inline double speed_left(const RowSystem *system, const Equation *equation)
{
    double speed = fabs(equation->excess + equation->change);
    return equation->clamp == CLAMP_NONE && speed > equation->tolerance * system->looseness ? speed : 0;
}

/* A motor that cannot have its way, because something rigid is in it, pushes with all that it has. The rounds
 * alone would take as many as it has times the weight. Returns whether there was any. */
static bool stall_drives(RowSystem *system)
{
    bool any = false;
    for (int i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        if (equation->kind != ROW_DRIVE || speed_left(system, equation) == 0)
            continue;
        equation->clamp = equation->excess + equation->change < 0 ? CLAMP_HIGH : CLAMP_LOW;
        equation->impulse = assumed_impulse(equation);
        any = true;
    }
    return any;
}

SolveOutcome row_system_resume(RowSystem *system)
{
    double before = INFINITY;
    for (int round = 1;; round++) {
        SolveOutcome outcome = minimise(system);
        if (outcome != SOLVE_DONE)
            return outcome;
        system->unmet = 0;
        for (int i = 0; i < system->equations.count; i++)
            system->unmet = MAX(system->unmet, speed_left(system, &system->equations.items[i]));
        bool rubbing = update_bounds(system);
        if (rubbing) {
            double loosening = MIN(1 + LOOSENING_AN_EQUATION * system->equations.count, MOST_LOOSENING);
            system->looseness = MIN(system->looseness * loosening, LOOSEST);
        }
        bool stalled = system->unmet > STALLED * before;
        before = rubbing || system->unmet == 0 ? INFINITY : system->unmet;
        if (stalled && stall_drives(system)) {
            stalled = false;
            before = INFINITY;
        }
        if (round == MOST_ROUNDS || stalled || (!rubbing && system->unmet == 0))
            return system->unmet == 0 ? SOLVE_DONE : SOLVE_INCONSISTENT;

        for (int i = 0; i < system->equations.count; i++) {
            Equation *equation = &system->equations.items[i];
            if (system->unmet > 0 && equation->tolerance < INFINITY)
                equation->base = equation->impulse;
            /* What stuck beyond its new bound slides. What slid is taken to go on sliding. */
            bool bounded = equation->kind == ROW_FRICTION || equation->kind == ROW_DRIVE;
            if (bounded && equation->clamp == CLAMP_NONE)
                equation->clamp = (uint8_t)clamp_of(equation, equation->impulse, 0);
        }
    }
}

SolveOutcome row_system_solve(RowSystem *system)
{
    system->looseness = 1;
    memset(system->changes.items, 0, list_bytes(&system->changes));
    for (int i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        equation->change = 0;
        equation->clamp = CLAMP_NONE;
        if (equation->kind == ROW_FRICTION) {
            /* With no load to go by, it is taken to stick until the first round has found one. */
            double bound = friction_bound(equation);
            set_bound(system, equation, bound > 0 && bound < sqrt(UNKNOWN_IMPULSE) ? INFINITY : bound);
        } else if (equation->kind == ROW_DRIVE) {
            set_bound(system, equation, equation->limit);
            if (equation->span > 0)
                share_bound(system, equation - 1);
        }
    }
    for (int i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        double range = equation->high - equation->low;
        equation->clamp = (uint8_t)clamp_of(equation, equation->impulse, range < INFINITY ? 1e-5 * range : 0);
    }
    return row_system_resume(system);
}
