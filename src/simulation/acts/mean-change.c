/* The variables are one system of differential equations, which is solved through the step by the embedded
 * pair of Bogacki and Shampine (1989). Bodies are taken to keep their mean acceleration of the last step. */
#include "config.h"

#include "simulation/acts/mean-change.h"

#include <glib/gi18n-lib.h>

enum {
    STAGES = 4,
    MOST_SUBSTEPS = 256,
    LEAST_AFFORDED = 4,
    AFFORDED_SUBSTEPS = 16384, /* by all the variables together */
    RUNAWAY_SUBSTEPS = 8,
};

/* Shares of a variable's size, in a substep. */
static const double TOLERANCE = 1e-6;
static const double WILD_ERROR = 0.01;

/* Each stage starts from the slope of the one before, but for the last, which is at the solution. */
static const double STAGE_TIMES[STAGES] = {0, 0.5, 0.75, 1};

typedef struct {
    const Object *object;
    const Assignment *assignment;
    double value, trial;
    double slopes[STAGES];
    double first_slope;
    double
        surplus; /* what it has gained beyond what its first slope gives, which is exactly 0 if that holds */
    int runaway; /* substeps in a row that were wild, and left it steeper */
} Unknown;

typedef struct {
    Evaluation evaluation;
    LIST(Unknown) unknowns;
    double step;
} System;

#define FOR_EACH_UNKNOWN(unknown, system)                \
    for (Unknown * (unknown) = (system)->unknowns.items; \
         (unknown) < (system)->unknowns.items + (system)->unknowns.count; (unknown)++)

static void gather(System *system, const Simulation *simulation)
{
    FOR_EACH_WITH_DUTY (slot, simulation, DUTY_CHANGE) {
        const Object *object = active_object(simulation, slot);
        const Program *program = script_role(script_of(simulation), slot)->program;
        for (int i = 0; object != NULL && i < program->assignments.count; i++)
            if (program->assignments.items[i].pacing == PACING_INTEGRATED)
                list_push(&system->unknowns, (Unknown){object, &program->assignments.items[i],
                                                       object->variable.value, object->variable.value});
    }
}

/* What depends on something that has gone stands still. Returns whether all are finite. */
static bool find_slopes(System *system, int stage, double time)
{
    Evaluation *evaluation = &system->evaluation;
    evaluation->ahead =
        time_within_step(time, 1 / system->step) - (evaluation->is_in_hindsight ? system->step : 0);
    evaluation_forget(evaluation);
    bool are_finite = true;
    FOR_EACH_UNKNOWN (unknown, system) {
        if (!evaluate_assignment(evaluation, unknown->assignment, &unknown->slopes[stage]))
            unknown->slopes[stage] = 0;
        are_finite &= isfinite(unknown->slopes[stage]) != 0;
    }
    return are_finite;
}

static double mean_slope(const Unknown *unknown)
{
    const double *k = unknown->slopes;
    return k[0] + (k[1] - k[0]) / 3 + 4 * (k[2] - k[0]) / 9;
}

static double error_of(const Unknown *unknown, double length)
{
    const double *k = unknown->slopes;
    double error = length * fabs((k[1] - k[0]) / 12 + (k[2] - k[0]) / 9 - (k[3] - k[0]) / 8);
    return error > 0
               ? error / (fabs(unknown->value) + length * (fabs(k[0]) + fabs(k[1]) + fabs(k[2]) + fabs(k[3])))
               : 0;
}

/* Returns the worst error, which is endless if a formula gave no number. */
static double try_substep(System *system, double time, double length)
{
    for (int stage = 1; stage < STAGES; stage++) {
        FOR_EACH_UNKNOWN (unknown, system)
            unknown->trial =
                unknown->value + STAGE_TIMES[stage] * length *
                                     (stage < STAGES - 1 ? unknown->slopes[stage - 1] : mean_slope(unknown));
        if (!find_slopes(system, stage, time + STAGE_TIMES[stage] * length))
            return INFINITY;
    }
    double worst = 0;
    FOR_EACH_UNKNOWN (unknown, system)
        worst = fmax(worst, error_of(unknown, length));
    return worst;
}

static void accept_substep(System *system, double length)
{
    FOR_EACH_UNKNOWN (unknown, system) {
        bool runs = error_of(unknown, length) > WILD_ERROR &&
                    fabs(unknown->slopes[STAGES - 1]) > fabs(unknown->slopes[0]);
        unknown->runaway = runs ? unknown->runaway + 1 : 0;
        if (unknown->runaway == RUNAWAY_SUBSTEPS)
            evaluation_fail(
                &system->evaluation, unknown->object, unknown->assignment->key,
                _("The variable changes too quickly for the step. A higher step rate would help."));
        unknown->surplus += length * (mean_slope(unknown) - unknown->first_slope);
        unknown->value = unknown->trial;
        unknown->slopes[0] = unknown->slopes[STAGES - 1];
    }
}

/* Where a formula has no number the variables go straight on, and the next frame finds the fault. */
static void integrate(System *system)
{
    int most = CLAMP(AFFORDED_SUBSTEPS / system->unknowns.count, LEAST_AFFORDED, MOST_SUBSTEPS);
    double shortest = system->step / most;
    double left = system->step;
    for (double wanted = left; left > 0 && system->evaluation.fault == NULL;) {
        double length = left / ceil(left / wanted - 1e-6);
        double error = try_substep(system, system->step - left, length);
        bool is_shortest = wanted <= shortest;
        if (isinf(error) && is_shortest)
            break;
        if (error <= TOLERANCE || is_shortest) {
            accept_substep(system, length);
            left -= length;
        }
        /* Roots other than the square root differ between machines. */
        double factor = error > 0 ? 0.9 * sqrt(sqrt(TOLERANCE / error)) : INFINITY;
        wanted = MAX(length * CLAMP(factor, 0.2, 4), shortest);
    }
    FOR_EACH_UNKNOWN (unknown, system)
        unknown->surplus += left * (unknown->slopes[0] - unknown->first_slope);
}

static void write_changes(System *system, Simulation *simulation)
{
    LiveEdit edit = simulation_begin_edit(simulation);
    FOR_EACH_UNKNOWN (unknown, system) {
        double change = unknown->first_slope + unknown->surplus / system->step;
        if (change == unknown->object->variable.change)
            continue;
        g_autoptr(Object) copy = object_copy(unknown->object);
        g_autoptr(GError) error = NULL;
        if (object_set_number(copy, unknown->assignment->key, change, &error))
            scene_replace(edit.scene, g_steal_pointer(&copy));
        else
            evaluation_fail(&system->evaluation, copy, unknown->assignment->key, error->message);
    }
    simulation_commit_edit(simulation, edit);
}

static bool hold_mean_changes(Simulation *simulation, double time, bool is_in_hindsight)
{
    System system = {{simulation, .is_in_hindsight = is_in_hindsight}, .step = time};
    gather(&system, simulation);
    if (system.unknowns.count == 0)
        return false;
    g_autoptr(GHashTable) trials = g_hash_table_new(NULL, NULL);
    system.evaluation.trial_values = trials;
    FOR_EACH_UNKNOWN (unknown, &system)
        g_hash_table_insert(trials, (gpointer)unknown->object, &unknown->trial);

    bool can_start = find_slopes(&system, 0, 0);
    FOR_EACH_UNKNOWN (unknown, &system)
        unknown->first_slope = unknown->slopes[0];
    if (can_start)
        integrate(&system);
    if (system.evaluation.fault == NULL)
        write_changes(&system, simulation);
    take_fault(simulation, &system.evaluation);
    evaluation_clear(&system.evaluation);
    list_free(&system.unknowns);
    return system.evaluation.has_read_world;
}

bool foresee_mean_changes(Simulation *simulation, double time)
{
    return hold_mean_changes(simulation, time, false);
}

void correct_mean_changes(Simulation *simulation, double time)
{
    hold_mean_changes(simulation, time, true);
}
