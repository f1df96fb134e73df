/* Geometric stiffness, taken implicitly (Tournier et al. 2015).
 *
 * A cord of length l under a force F is a spring k = F/l across itself. A move along the old rows takes that
 * spring explicitly, and blows up once h²·k is beyond the masses. Taken at the end of the move it adds the
 * impulse −h²·k·speed, as a damper would. That stills the quick zigzags and leaves the slow swing: a way of
 * swinging at ω loses about h·ω² of its energy in a second. A lever does the same to its body's spin. */
#include "dynamics/direct/dampers.h"

#include "dynamics/direct/joint-rows.h"
#include "dynamics/rows/newton.h"

/* The forces are not known before the solve, which is made again if they were far greater than was guessed.
 */
enum {
    MOST_GUESSES = 3
};
static const double UNDERESTIMATE = 2;

static const Work DAMPER_WORK = 20;

static bool is_cord(const IslandJoint *joint, const JointRow *row)
{
    return row->sideways > 0 && joint->model->kind != JOINT_PULLEY;
}

static void add_damper(Island *island, Jacobian jacobian)
{
    RowSystem *system = island->system;
    Equation damper = {.excess = jacobian_speed(&jacobian, system, island->world->bodies.items),
                       .low = -INFINITY,
                       .high = INFINITY,
                       .tolerance = INFINITY,
                       .kind = ROW_SPRING,
                       .jacobian = jacobian};
    row_system_heft(system, &damper);
    list_push(&system->equations, damper);
}

static Jacobian across(Jacobian along)
{
    along.drift = 0;
    for (Triple *term = along.terms; term < along.terms + along.count; term++)
        *term = (Triple){{-term->at[1], term->at[0], 0}};
    return along;
}

static void add_dampers(Island *island)
{
    for (const IslandJoint *joint = island->joints.items; joint < island->joints.items + island->joints.count;
         joint++)
        for (int i = joint->rows.first; i < joint->rows.first + joint->rows.count; i++)
            if (is_cord(joint, &island->joint_rows.items[i]))
                add_damper(island, across(island->system->equations.items[i].jacobian));
    for (int32_t node = 0; node < island->members.count; node++)
        if (island->system->mobility.items[node].at[2] > 0)
            add_damper(island, (Jacobian){1, {node}, 0, {{{0, 0, 1}}}});
}

/* Returns whether it was far too weak. */
static bool strengthen(Equation *damper, double weight)
{
    bool weak = (weight - UNDERESTIMATE * damper->weight) * damper->inverse_mass > 1;
    damper->weight = MAX(damper->weight, weight);
    return weak;
}

/* The move's impulse is F·h/2. */
static bool strengthen_all(Island *island)
{
    Equation *equations = island->system->equations.items;
    Equation *damper = equations + island->rows.count;
    bool weak = false;
    for (const IslandJoint *joint = island->joints.items; joint < island->joints.items + island->joints.count;
         joint++) {
        for (int i = joint->rows.first; i < joint->rows.first + joint->rows.count; i++) {
            const JointRow *row = &island->joint_rows.items[i];
            if (is_cord(joint, row))
                weak |= strengthen(damper++, island->substep * fabs(equations[i].impulse) * row->sideways);
        }
    }
    joint_rows_tautness(island);
    for (int32_t node = 0; node < island->members.count; node++)
        if (island->system->mobility.items[node].at[2] > 0)
            weak |= strengthen(damper++, 2 * island->substep * island->members.items[node].turning);
    island->system->work += DAMPER_WORK * (island->system->equations.count - island->rows.count);
    return weak;
}

SolveOutcome dampers_solve_move(Island *island)
{
    add_dampers(island);
    strengthen_all(island);
    for (int guess = 1;; guess++) {
        island->system->factored = false;
        SolveOutcome outcome = row_system_solve(island->system);
        if (outcome == SOLVE_TOO_COSTLY || guess == MOST_GUESSES || !strengthen_all(island))
            return outcome;
    }
}

void dampers_add_impulses(Island *island)
{
    const Equation *damper = island->system->equations.items + island->rows.count;
    for (IslandJoint *joint = island->joints.items; joint < island->joints.items + island->joints.count;
         joint++) {
        for (int i = joint->rows.first; i < joint->rows.first + joint->rows.count; i++) {
            const JointRow *row = &island->joint_rows.items[i];
            if (!is_cord(joint, row))
                continue;
            JointImpulse unit = {vec2_left(row->unit.on_a), vec2_left(row->unit.on_b)};
            joint_impulse_add(&joint->total, &unit, (damper++)->impulse);
        }
    }
}

void dampers_remove(Island *island)
{
    island->system->equations.count = island->rows.count;
    island->system->factored = false;
}
