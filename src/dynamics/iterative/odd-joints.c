/* Sweeping the joints that have no lane kernel, each as one block.
 *
 * A joint's rows are strongly coupled: a torque on a bar mostly pulls at its hinge. Solved one by one, a
 * limit would see only the bar's inertia about its centre, and take many substeps to stop it. So with K =
 * J·M⁻¹·Jᵀ, the rigid rows H are solved together, and each other row j moves the bodies along Jⱼ −
 * Kⱼₕ·Kₕₕ⁻¹·Jₕ, which disturbs no rigid row. Its inverse mass is then the Schur complement Kⱼⱼ −
 * Kⱼₕ·Kₕₕ⁻¹·Kₕⱼ: for a hinge, that of the inertia about the pin. Gauss–Jordan pivots on the rigid rows give
 * all three matrices. */
#include "dynamics/forces/controls.h"
#include "dynamics/iterative/odd-rows.h"
#include "dynamics/state/breaking.h"

/* Shares of a row's own inverse mass. They keep the block regular when its bodies are locked. */
static const double REGULARITY = 1e-9;
static const double LEAST_FREEDOM = 1e-8;

/* A motor that meets something immovable pushes harder until a soft row gives. It may push as hard as would
 * bend a rigid row in its place by this share of a size or of a radian. */
static const double MOTOR_STRAIN = 0.05;

/* A limit has only just been reached while it is overshot by less than this share of a substep's travel. */
static const double ARRIVAL = 0.01;

enum {
    BISECTIONS = 32
};

typedef double RowMatrix[JOINT_MOST_ROWS][JOINT_MOST_ROWS];

typedef struct {
    const IterativeSolver *solver;
    const Row *rows;
    const RowImpulse *last;
    int count;
    bool relaxing;
    double easing;
    Softness soft;

    RowMatrix coupling; /* K */
    RowMatrix pivoted; /* Kₕₕ⁻¹, Kⱼₕ·Kₕₕ⁻¹ and its negated transpose, and the Schur complement */
    bool held[JOINT_MOST_ROWS];
    double speeds[JOINT_MOST_ROWS], impulses[JOINT_MOST_ROWS];
} Block;

static void pose_bodies(World *world, JointIndex joint)
{
    BodyIndex bodies[JOINT_MOST_BODIES];
    for (int i = joint_bodies(world->blueprint, joint_model(world, joint), bodies); i-- > 0;)
        if (world->solver.iterative->slot_of.items[bodies[i]] != 0)
            slot_pose_body(world, bodies[i]);
}

/* All of a joint's rows have the same bodies, in the same order. */
static void couple(const World *world, Block *block)
{
    for (int term = 0; term < block->rows->count; term++) {
        const Slot *slot = slot_of(world, block->rows->terms[term].body);
        for (int i = 0; i < block->count; i++) {
            const RowTerm *first = &block->rows[i].terms[term];
            block->speeds[i] += term_along(first, slot->velocity);
            for (int j = 0; j <= i; j++) {
                const RowTerm *second = &block->rows[j].terms[term];
                block->coupling[i][j] += slot->velocity[3] * vec2_dot(first->linear, second->linear) +
                                         slot->shift[3] * first->angular * second->angular;
                block->coupling[j][i] = block->coupling[i][j];
            }
        }
    }
}

static void pivot(Block *block, int held)
{
    double(*matrix)[JOINT_MOST_ROWS] = block->pivoted;
    double inverse = 1 / matrix[held][held];
    for (int i = 0; i < block->count; i++) {
        if (i == held)
            continue;
        double factor = matrix[i][held] * inverse;
        for (int j = 0; j < block->count; j++)
            matrix[i][j] -= factor * matrix[held][j];
        matrix[i][held] = factor;
    }
    for (int j = 0; j < block->count; j++)
        matrix[held][j] *= -inverse;
    matrix[held][held] = inverse;
}

static void hold_rigid_rows(Block *block)
{
    memcpy(block->pivoted, block->coupling, sizeof block->pivoted);
    double trace = 0;
    for (int i = 0; i < block->count; i++)
        trace += block->rows[i].kind == ROW_EQUAL ? block->coupling[i][i] : 0;
    for (int i = 0; i < block->count; i++) {
        block->held[i] = block->rows[i].kind == ROW_EQUAL && block->coupling[i][i] > 0;
        if (block->held[i]) {
            block->pivoted[i][i] += REGULARITY * trace;
            pivot(block, i);
        }
    }
}

static void add_impulse(Block *block, int row, double change)
{
    block->impulses[row] += change;
    for (int i = 0; i < block->count; i++)
        block->speeds[i] += block->coupling[i][row] * change;
}

/* In the first substep, as GAPE_SPEED says. */
static void hide_gapes(const World *world, const Block *block, RowImpulse *impulses)
{
    Softness soft = block->soft;
    for (int i = 0; i < block->count; i++) {
        const Row *row = &block->rows[i];
        double gape = row->error;
        for (int j = 0; j < block->count; j++)
            gape += block->easing * soft.compliance / soft.rate * block->coupling[i][j] * block->impulses[j];
        gape = CLAMP(gape, MIN(row->error, 0), MAX(row->error, 0));
        if (!block->held[i] || fabs(gape) * soft.rate <= GAPE_SPEED)
            continue;
        Vec2 between = {0, 0};
        for (const RowTerm *term = row->terms; term < row->terms + row->count; term++)
            between = vec2_sub(world->bodies.items[term->body].velocity, between);
        double most = MAX(GAPE_SPEED, GAPE_SPEED_SHARE * vec2_length(between));
        impulses[i].gape = copysign(MAX(fabs(gape) - most / soft.rate, 0), gape);
        impulses[i].gape_step = copysign(
            MIN(fabs(impulses[i].gape) / block->solver->substeps, most * block->solver->substep), gape);
    }
}

/* The soft law, with matrices: δ = −scale · Kₕₕ⁻¹ · (speed + rate · error + compliance · K · impulse). */
static void solve_rigid_rows(Block *block)
{
    Softness soft = block->soft;
    double excess[JOINT_MOST_ROWS] = {0};
    for (int i = 0; i < block->count; i++) {
        if (!block->held[i])
            continue;
        excess[i] =
            (block->speeds[i] + soft.rate * (block->rows[i].error - block->last[i].gape)) / block->easing;
        for (int j = 0; j < block->count; j++)
            excess[i] += soft.compliance * block->coupling[i][j] * block->impulses[j];
    }
    for (int i = 0; i < block->count; i++) {
        if (!block->held[i])
            continue;
        double needed = 0;
        for (int j = 0; j < block->count; j++)
            needed += block->pivoted[i][j] * excess[j];
        add_impulse(block, i, -soft.scale * needed);
    }
}

/* Of a row that is not rigid. The rigid ones bear its side effects. */
static void set_impulse(Block *block, int row, double impulse)
{
    double change = impulse - block->impulses[row];
    if (change == 0)
        return;
    add_impulse(block, row, change);
    for (int i = 0; i < block->count; i++)
        if (block->held[i])
            add_impulse(block, i, block->pivoted[i][row] * change);
}

static double inverse_mass_of(const Block *block, int row)
{
    return block->easing * MAX(block->pivoted[row][row], LEAST_FREEDOM * block->coupling[row][row]);
}

static double spring_impulse(const Block *block, int index)
{
    const Row *row = &block->rows[index];
    double inverse_mass = inverse_mass_of(block, index);
    double time = block->solver->substep;
    double now = block->impulses[index];
    double speed = block->speeds[index];
    Softness soft = block->soft;
    Softness rigid = block->solver->joint;
    if (row->stiffness * inverse_mass * time * rigid.compliance > rigid.rate)
        return now - soft.scale * ((speed + soft.rate * row->error) / inverse_mass + soft.compliance * now);
    if (block->relaxing)
        return now;
    double foresight =
        MIN(row->stiffness * inverse_mass * SPRING_FORESIGHT * time * time + LEAST_SPRING_FORESIGHT, 1);
    double resistance = row->stiffness * time * foresight + row->damping;
    double compliance = 1 / (time * resistance);
    return now - (speed + row->stiffness * row->error / resistance + compliance * now) /
                     (inverse_mass + compliance);
}

/* A soft limit would give way to a strong motor, so the motor yields first: of its `impulse`, it keeps only
 * as much as would leave the limit nothing to do. The limit then bears outside loads alone. */
static double yield_to_limit(const Block *block, int drive, int limit, double impulse)
{
    const Row *row = &block->rows[limit];
    double shared = block->coupling[limit][drive];
    bool same_axis =
        shared * shared >= (1 - REGULARITY) * block->coupling[limit][limit] * block->coupling[drive][drive];
    if (row->kind != ROW_APART || !same_axis || shared * impulse >= 0)
        return impulse;
    double inverse_mass = inverse_mass_of(block, limit);
    double unforced = block->speeds[limit] - inverse_mass * (block->impulses[limit] +
                                                             (shared > 0 ? 1 : -1) * block->impulses[drive]);
    double least = row->error > 0 ? -row->error / block->solver->substep
                                  : MIN(-block->soft.rate * row->error, row->speed);
    return copysign(CLAMP((unforced - least) / inverse_mass, 0, fabs(impulse)), impulse);
}

static double most_drive_impulse(const World *world, const Block *block, const JointFrame *frame, int index)
{
    const Row *row = &block->rows[index];
    double most = row->limit * block->solver->substep;
    if (frame->motor.speed == 0)
        return most;
    Softness rigid = block->solver->joint;
    double strain = MOTOR_STRAIN * joint_row_scale(world, row);
    return MIN(most, strain * rigid.rate / (rigid.compliance * inverse_mass_of(block, index)));
}

static void solve_drive(Block *block, int index, double most)
{
    double impulse = block->impulses[index] -
                     (block->speeds[index] - block->rows[index].speed) / inverse_mass_of(block, index);
    impulse = CLAMP(impulse, -most, most);
    for (int limit = index + 1; limit < block->count; limit++)
        impulse = yield_to_limit(block, index, limit, impulse);
    set_impulse(block, index, impulse);
}

/* Two drives at right angles that share a limit. */
static void solve_drive_pair(Block *block, int first, double most)
{
    for (int i = first; i < first + 2; i++)
        if (block->coupling[i][i] > 0)
            solve_drive(block, i, INFINITY);
    double length = vec2_length(vec2(block->impulses[first], block->impulses[first + 1]));
    for (int i = first; length > most && i < first + 2; i++)
        set_impulse(block, i, block->impulses[i] * most / length);
}

/* The substep in which a limit is reached takes only part of the speed. The next takes the rest rigidly, or
 * the joint would sink into the soft row and be pushed back out with some speed. */
static double limit_impulse(const Block *block, int index)
{
    const Row *row = &block->rows[index];
    RowImpulse last = block->last[index];
    Approach limit = {row->error, block->speeds[index], inverse_mass_of(block, index), row->speed};
    double unhindered = limit.speed - limit.inverse_mass * last.impulse;
    if (!block->relaxing && limit.gap <= 0 && limit.gap > ARRIVAL * unhindered * block->solver->substep)
        return -unhindered / limit.inverse_mass;
    return impulse_to_keep_apart(block->solver, limit, last, block->soft, block->relaxing);
}

static void solve_other_rows(const World *world, Block *block, const JointFrame *frame)
{
    for (int i = 0; i < block->count; i++) {
        const Row *row = &block->rows[i];
        if (block->held[i])
            continue;
        if (row->kind == ROW_DRIVE && i + 1 < block->count && row[1].span > 0) {
            solve_drive_pair(block, i++, row->limit * block->solver->substep);
        } else if (row->kind == ROW_IDLE || !(block->coupling[i][i] > 0)) {
            set_impulse(block, i, 0);
        } else if (row->kind == ROW_DRIVE) {
            solve_drive(block, i, most_drive_impulse(world, block, frame, i));
        } else if (row->kind == ROW_SPRING) {
            set_impulse(block, i, spring_impulse(block, i));
        } else {
            set_impulse(block, i, limit_impulse(block, i));
        }
    }
}

/* Keeps the share of this sweep's impulses that the joint can bear, as OVERLOAD says. Its strain is convex in
 * that share, so bisection finds it. */
static void limit_to_strength(const World *world, Block *block, JointIndex joint, const JointFrame *frame)
{
    double counted[JOINT_MOST_ROWS] = {0};
    JointImpulse more = {0};
    for (int i = 0; i < block->count; i++) {
        JointImpulse unit = joint_unit_impulse(frame, &block->rows[i]);
        counted[i] = block->relaxing ? block->last[i].impulse : 0;
        joint_impulse_add(&more, &unit, block->impulses[i] - counted[i]);
    }
    double strain = joint_strain(world, joint, more);
    if (strain <= 1)
        return;
    double low = 0;
    double high = 1;
    for (int round = 0; round < BISECTIONS; round++) {
        JointImpulse part = {0};
        joint_impulse_add(&part, &more, (low + high) / 2);
        *(joint_strain(world, joint, part) > 1 + OVERLOAD * (1 - 1 / strain) ? &high : &low) =
            (low + high) / 2;
    }
    for (int i = 0; i < block->count; i++)
        block->impulses[i] = counted[i] + high * (block->impulses[i] - counted[i]);
}

/* Gives the bodies the sum of `impulses` along `rows`, less that of `undone` along `old_rows`. Only the sum
 * is rounded, as its parts may be far larger. */
static void exchange(const World *world, const Row *rows, const double *impulses, const Row *old_rows,
                     const RowImpulse *undone, int count)
{
    Row sum = {.count = rows->count};
    for (int term = 0; term < sum.count; term++) {
        RowTerm *total = &sum.terms[term];
        total->body = rows->terms[term].body;
        for (int i = 0; i < count; i++) {
            const RowTerm *now = &rows[i].terms[term];
            const RowTerm *old = &old_rows[i].terms[term];
            total->linear = vec2_add(total->linear, vec2_sub(vec2_scale(now->linear, impulses[i]),
                                                             vec2_scale(old->linear, undone[i].impulse)));
            total->angular += now->angular * impulses[i] - old->angular * undone[i].impulse;
        }
    }
    slots_push(world, &sum, 1);
}

/* Returns how many rows it has. */
static int solve_joint(World *world, JointIndex joint, Row *kept_rows, RowImpulse *last, bool relaxing)
{
    const IterativeSolver *solver = world->solver.iterative;
    pose_bodies(world, joint);
    JointFrame frame = controls_joint_frame(world, joint);
    Row rows[JOINT_MOST_ROWS];
    Block block = {solver,
                   rows,
                   last,
                   joint_make_rows(&frame, rows),
                   relaxing,
                   joint_easing(world, joint),
                   relaxing ? (Softness){.scale = 1} : solver->joint};
    block.soft.rate *= block.easing > 1 ? HUB_RATE : 1;
    for (int i = 0; i < block.count; i++)
        block.impulses[i] = last[i].impulse;
    /* The kick repeated the impulses along the rows as they lay before. */
    if (!relaxing)
        exchange(world, rows, block.impulses, kept_rows, last, block.count);

    couple(world, &block);
    hold_rigid_rows(&block);
    if (solver->substeps_done == 0)
        hide_gapes(world, &block, last);
    solve_rigid_rows(&block);
    solve_other_rows(world, &block, &frame);
    if (joint_can_break(world, joint))
        limit_to_strength(world, &block, joint, &frame);
    exchange(world, rows, block.impulses, rows, last, block.count);

    for (int i = 0; i < block.count; i++) {
        kept_rows[i] = rows[i];
        last[i].gape -= last[i].gape_step;
        joint_ledger_add(world, joint, &frame, &rows[i],
                         row_impulse_set(&last[i], block.impulses[i], relaxing));
        if (relaxing)
            world->joints.items[joint].forces[i] =
                (float)(rows[i].kind == ROW_APART ? MAX(last[i].impulse, 0) : last[i].impulse) *
                solver->inverse_substep;
    }
    return block.count;
}

void odd_joints_repeat(World *world)
{
    odd_rows_repeat(world, &world->solver.iterative->joint_rows);
}

void odd_joints_solve(World *world, bool relaxing)
{
    const IterativeSolver *solver = world->solver.iterative;
    const OddRows *list = &solver->joint_rows;
    for (int i = 0, first = 0; i < solver->odd_joints.count; i++)
        first += solve_joint(world, solver->odd_joints.items[i], list->rows.items + first,
                             list->impulses.items + first, relaxing);
}

void odd_joints_prepare(World *world)
{
    IterativeSolver *solver = world->solver.iterative;
    solver->joint_rows.rows.count = solver->joint_rows.impulses.count = 0;
    for (int i = 0; i < solver->odd_joints.count; i++) {
        JointIndex joint = solver->odd_joints.items[i];
        JointFrame frame = controls_joint_frame(world, joint);
        Row rows[JOINT_MOST_ROWS];
        odd_rows_add(world, &solver->joint_rows, rows, world->joints.items[joint].forces,
                     joint_make_rows(&frame, rows));
    }
}
