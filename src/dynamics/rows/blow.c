/* Newton's law of restitution, with friction, for any number of rows at once. */
#include "dynamics/rows/blow.h"

#include "dynamics/rows/newton.h"

/* The share of a blow's speed that may be left in a row. It grows with the square of the number of rows: two
 * balls may have to bounce millions of times, and a heap is dear to solve. */
static const double PRECISION = 1e-11;
static const double LEAST_PRECISION = 1e-7;

void blow_prepare(const RowSystem *system, Equation *equation, BlowLaw law)
{
    bool takes_part =
        equation->kind == ROW_EQUAL || equation->kind == ROW_APART || equation->kind == ROW_FRICTION;
    equation->weight = takes_part ? RIGID_HARDNESS * row_system_heft(system, equation) : 0;
    if (equation->weight == 0)
        equation->kind = ROW_IDLE;
    equation->excess =
        equation->kind == ROW_APART && law.speed < 0 ? (1 + law.restitution) * law.speed : law.speed;
    equation->base = equation->prior = 0;
    equation->low = equation->kind == ROW_EQUAL ? -INFINITY : 0;
    equation->high = equation->kind == ROW_IDLE ? 0 : INFINITY;
    equation->impulse = equation->kind == ROW_APART && law.speed <= system->resolution ? UNKNOWN_IMPULSE : 0;
}

/* Returns whether any rebound wants less sliding than friction has left. */
static bool demand_less_sliding(RowSystem *system, const BlowLaw *laws)
{
    bool any = false;
    for (int i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        if (equation->kind != ROW_FRICTION || laws[i].kept_slip >= 1)
            continue;
        bool rebounds = false;
        for (int back = 1; back <= equation->span; back++)
            rebounds |= laws[i - back].restitution > 0 && equation[-back].impulse > 0;
        if (!rebounds)
            continue;
        equation->kind = ROW_EQUAL;
        equation->clamp = CLAMP_NONE;
        equation->excess -= laws[i].kept_slip * (equation->excess + equation->change);
        equation->low = -INFINITY;
        equation->high = INFINITY;
        any = true;
    }
    return any;
}

/* The law can make energy, when friction or several bounces act at once. A share s of the impulses adds
 *     s · Σ λ·speed + s² · ½ uᵀ·M·u,
 * so this returns the share, up to 1, at which that is 0. */
static double harmless_share(const RowSystem *system, const BlowLaw *laws)
{
    double work = 0;
    double kinetic = 0;
    for (int i = 0; i < system->equations.count; i++) {
        if (laws[i].restitution > 1 && system->equations.items[i].impulse > 0)
            return 1;
        work += system->equations.items[i].impulse * laws[i].speed;
    }
    for (int node = 0; node < system->changes.count; node++)
        for (int k = 0; k < 3; k++)
            kinetic += system->masses.items[node].at[k] * system->changes.items[node].at[k] *
                       system->changes.items[node].at[k] / 2;
    return work + kinetic > 1e-7 * kinetic ? MAX(-work / kinetic, 0) : 1;
}

SolveOutcome blow_solve(RowSystem *system, const BlowLaw *laws)
{
    double precision = MIN(PRECISION * system->equations.count * system->equations.count, LEAST_PRECISION);
    double fastest = 0;
    for (int i = 0; i < system->equations.count; i++) {
        const Equation *equation = &system->equations.items[i];
        if (equation->kind == ROW_EQUAL || equation->kind == ROW_APART)
            fastest = MAX(fastest, equation->kind == ROW_EQUAL ? fabs(equation->excess) : -equation->excess);
    }
    for (int i = 0; i < system->equations.count; i++)
        system->equations.items[i].tolerance = precision * fastest;
    system->factored = false;
    SolveOutcome outcome = row_system_solve(system);
    if (outcome != SOLVE_TOO_COSTLY && demand_less_sliding(system, laws))
        outcome = row_system_resume(system);
    system->factored = false;

    double share = harmless_share(system, laws);
    for (int i = 0; share < 1 && i < system->equations.count; i++) {
        system->equations.items[i].impulse *= share;
        system->equations.items[i].change *= share;
    }
    for (int node = 0; share < 1 && node < system->changes.count; node++)
        for (int k = 0; k < 3; k++)
            system->changes.items[node].at[k] *= share;
    return outcome;
}
