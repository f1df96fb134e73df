/* Estimating the errors of a substep from the impulses that it took. */
#include "dynamics/direct/trial.h"

#include "dynamics/direct/joint-rows.h"

/* The squares of radians a substep that the motion may go round its curves. */
static const double AIMED_BENDING = 2e-3;
static const double TOLERATED_BENDING = 0.04;
static const double WILD_BENDING = 0.4;

/* Radians a second that an undamped spring may drift out of phase. */
static const double AIMED_DRIFT = 1e-3;
static const double TOLERATED_DRIFT = 0.1;

/* Motion of this share of a size, or a second's worth of it, is too small to spend work on. */
static const double NEGLIGIBLE = 0.01;

/* Verlet is stable up to 2 radians of any swing a substep. */
static const double AIMED_PHASE = 1.7;
static const double WILD_PHASE = 1.9;

/* Of the kinetic energy, in a slice. */
static const double HARMLESS_GAIN = 0.005;

/* A damped substep counts as this much less exact. */
static const double DAMPED_ERROR = 4;

/* Twice the kinetic energy that errors are measured against, with a little for an island at rest. */
static double motion_at_stake(const Island *island)
{
    const World *world = island->world;
    double twice = 0;
    for (int32_t node = 0; node < island->members.count; node++) {
        BodyIndex index = island->system->bodies.items[node];
        const BodyModel *model = body_model(world, index);
        const BodyState *body = &world->bodies.items[index];
        Vec2 pull = world->forces.accelerations.items[index].linear;
        double length = NEGLIGIBLE * model->size;
        twice += model->mass *
                     (vec2_length_squared(body->velocity) + length * (length + fabs(pull.x) + fabs(pull.y))) +
                 island->members.items[node].masses.at[2] * body->spin * body->spin;
    }
    return twice;
}

/* The mean of two forces makes a spring slow by (ωh)²/12, which adds up for as long as it rings. */
static void judge_springs(const Island *island, SubstepError *error)
{
    double time = island->substep;
    for (int i = 0; i < island->joint_rows.count; i++) {
        const IslandRow *row = &island->rows.items[i];
        if (row->kind != ROW_SPRING)
            continue;
        const JointRow *spring = &island->joint_rows.items[i];
        const Equation *equation = &island->system->equations.items[i];
        double decay = spring->damping * equation->inverse_mass / 2;
        double rate = sqrt(spring->stiffness * equation->inverse_mass);
        if (rate <= decay)
            continue;
        double speed = equation->excess + equation->change;
        double gained = fabs(speed - row->speed) / MIN(rate * time / 2, 1);
        double amplitude = (fabs(row->speed) + gained) / rate;
        double counts = amplitude / (amplitude + NEGLIGIBLE * row->scale / 10);
        double drift = counts * counts * rate * (rate * time) * (rate * time) / 12 / (1 + decay);
        double lasting = 1 + 30 * decay / rate;
        substep_error_worsen(error, drift / (AIMED_DRIFT * lasting), drift / (TOLERATED_DRIFT * lasting));
    }
}

/* For a body that goes round a circle at ω, a row's impulse times its curve is (ωh)²/4 of twice the kinetic
 * energy. For any motion that ratio weighs each way of swinging by its share of the energy. */
static void judge_bending(const Island *island, Trial *trial)
{
    double bending = 0;
    for (int i = 0; i < island->rows.count; i++)
        bending += fabs(island->system->equations.items[i].impulse * island->rows.items[i].curve);
    if (bending == 0)
        return;
    bending *= 4 / motion_at_stake(island);
    substep_error_worsen(&trial->error, bending / AIMED_BENDING, bending / TOLERATED_BENDING);
    trial->wild |= !(bending < WILD_BENDING);
}

static void judge_tautness(Island *island, Trial *trial)
{
    double phase = joint_rows_tautness(island) * island->substep;
    if (phase < AIMED_PHASE / 2 || !island_is_lively(island))
        return;
    substep_error_worsen(&trial->error, phase * phase / (AIMED_PHASE * AIMED_PHASE),
                         phase * phase / (WILD_PHASE * WILD_PHASE));
    trial->wild |= phase > WILD_PHASE;
}

/* A flywheel's energy would hide the bending of all that its crank drives, so its turn counts for itself. */
static void judge_cranks(const Island *island, SubstepError *error)
{
    double stake = 0;
    for (int32_t node = 0; node < island->members.count; node++) {
        double spin = member_state(island, node)->spin;
        double turn = spin * island->substep;
        if (island->members.items[node].turning == 0 || turn * turn < AIMED_BENDING / 4)
            continue;
        stake = stake > 0 ? stake : motion_at_stake(island);
        if (island->members.items[node].masses.at[2] * spin * spin > stake / 2)
            substep_error_worsen(error, turn * turn / AIMED_BENDING, turn * turn / TOLERATED_BENDING);
    }
}

void trial_judge(Island *island, Trial *trial)
{
    judge_bending(island, trial);
    judge_springs(island, &trial->error);
    judge_tautness(island, trial);
    judge_cranks(island, &trial->error);
    if (island->damped) {
        trial->error.tolerated *= DAMPED_ERROR;
        trial->wild = !isfinite(trial->error.tolerated);
    }
}

bool island_makes_energy(const Island *island)
{
    return island->overlapped && island->rigid_work > HARMLESS_GAIN * motion_at_stake(island) / 2;
}
