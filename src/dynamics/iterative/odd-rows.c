/* Sweeping, one row at a time, the constraints that have no lane kernel. */
#include "dynamics/contacts/pieces.h"
#include "dynamics/forces/controls.h"
#include "dynamics/iterative/solver.h"
#include "dynamics/state/contact-ledger.h"
#include "dynamics/state/joint-ledger.h"

static Slot *slot_of(const World *world, BodyIndex body)
{
    return &world->solver.iterative->slots.items[world->solver.iterative->slot_of.items[body]];
}

static double along(const RowTerm *term, Quad motion)
{
    return term->linear.x * motion[0] + term->linear.y * motion[1] + term->angular * motion[2];
}

static double speed_of(const World *world, const Row *row)
{
    double speed = 0;
    for (int i = 0; i < row->count; i++)
        speed += along(&row->terms[i], slot_of(world, row->terms[i].body)->velocity);
    return speed;
}

static void push(const World *world, const Row *row, double impulse)
{
    for (const RowTerm *term = row->terms; impulse != 0 && term < row->terms + row->count; term++) {
        Slot *slot = slot_of(world, term->body);
        double linear = impulse * slot->velocity[3];
        slot->velocity += (Quad){(float)(linear * term->linear.x), (float)(linear * term->linear.y),
                                 (float)(impulse * slot->shift[3] * term->angular), 0};
    }
}

/* The speed that a unit impulse on one row gives another of the same bodies. */
static double coupling(const World *world, const Row *first, const Row *second)
{
    double sum = 0;
    for (int i = 0; i < first->count; i++) {
        const BodyModel *body = body_model(world, first->terms[i].body);
        sum += body->inverse_mass * vec2_dot(first->terms[i].linear, second->terms[i].linear) +
               body->inverse_inertia * first->terms[i].angular * second->terms[i].angular;
    }
    return sum;
}

/* A joint's first two rows usually hold a point, and on a long lever they are nearly the same row. */
static void solve_together(const World *world, const Row *rows, RowImpulse *impulses, Softness soft,
                           double easing)
{
    double xx = easing * coupling(world, &rows[0], &rows[0]);
    double yy = easing * coupling(world, &rows[1], &rows[1]);
    double xy = easing * coupling(world, &rows[0], &rows[1]);
    double regular = 1e-9 * (xx + yy);
    double determinant = (xx + regular) * (yy + regular) - xy * xy;
    if (!(determinant > 0))
        return;
    double x = speed_of(world, &rows[0]) + soft.rate * rows[0].error;
    double y = speed_of(world, &rows[1]) + soft.rate * rows[1].error;
    const double needed[] = {((yy + regular) * x - xy * y) / determinant,
                             ((xx + regular) * y - xy * x) / determinant};
    for (int i = 0; i < 2; i++) {
        double change = -soft.scale * (needed[i] + soft.compliance * impulses[i].impulse);
        impulses[i].impulse += change;
        push(world, &rows[i], change);
    }
}

static double next_impulse(const World *world, const Row *row, const RowImpulse *impulse, double error,
                           Softness soft, double easing)
{
    double inverse_mass = easing * row_inverse_mass(row, world->blueprint->bodies.items);
    if (row->kind == ROW_IDLE || !(inverse_mass > 0))
        return 0;
    double time = world->solver.iterative->substep;
    double speed = speed_of(world, row);
    double now = impulse->impulse;
    double spring = soft.rate * error + soft.compliance * inverse_mass * now;
    Softness rigid = world->solver.iterative->joint;

    if (row->kind == ROW_APART && error > 0)
        return MAX(now - (speed + error / time) / inverse_mass, 0);
    if (row->kind == ROW_APART)
        return MAX(now - soft.scale * (speed + MAX(spring, -row->speed)) / inverse_mass, 0);
    if (row->kind == ROW_EQUAL ||
        (row->kind == ROW_SPRING && row->stiffness * inverse_mass * time * rigid.compliance > rigid.rate))
        return now - soft.scale * (speed + spring) / inverse_mass;
    if (row->kind == ROW_SPRING) {
        double foresight =
            MIN(row->stiffness * inverse_mass * SPRING_FORESIGHT * time * time + LEAST_SPRING_FORESIGHT, 1);
        double resistance = row->stiffness * time * foresight + row->damping;
        double compliance = 1 / (time * resistance);
        return soft.rate == 0 ? now
                              : now - (speed + row->stiffness * error / resistance + compliance * now) /
                                          (inverse_mass + compliance);
    }
    if (row->kind == ROW_DRIVE)
        return now - (speed - row->speed) / inverse_mass;
    double most = row->limit * (impulse[-1].impulse + impulse[-2].impulse);
    return CLAMP(now - speed / inverse_mass, -most, most);
}

static void set_impulse(const World *world, const Row *row, RowImpulse *impulse, double value)
{
    push(world, row, value - impulse->impulse);
    impulse->impulse = value;
}

/* One drive, or two at right angles that share a limit. */
static void limit_drives(const World *world, const Row *rows, RowImpulse *impulses, int count)
{
    double most = rows[0].limit * world->solver.iterative->substep;
    double length = vec2_length(vec2(impulses[0].impulse, count > 1 ? impulses[1].impulse : 0));
    for (int i = 0; length > most && i < count; i++)
        set_impulse(world, &rows[i], &impulses[i], impulses[i].impulse * most / length);
}

static void pose_bodies(World *world, JointIndex joint)
{
    BodyIndex bodies[JOINT_MOST_BODIES];
    for (int i = joint_bodies(world->blueprint, joint_model(world, joint), bodies); i-- > 0;) {
        if (world->solver.iterative->slot_of.items[bodies[i]] == 0)
            continue;
        const BodyState *start = &world->solver.starts.items[bodies[i]];
        BodyState *body = &world->bodies.items[bodies[i]];
        Quad shift = slot_of(world, bodies[i])->shift;
        body->center = vec2_add(start->center, vec2(shift[0], shift[1]));
        body_set_angle(body, start->angle + shift[2]);
    }
}

/* Returns how many rows it has. */
static int solve_joint(World *world, JointIndex joint, Row *rows, RowImpulse *impulses, Softness soft)
{
    pose_bodies(world, joint);
    JointFrame frame = controls_joint_frame(world, joint);
    Row turned[JOINT_MOST_ROWS];
    int count = joint_make_rows(&frame, turned);
    double counted[JOINT_MOST_ROWS] = {0};
    for (int i = 0; i < count; i++) {
        counted[i] = soft.rate > 0 ? 0 : impulses[i].impulse;
        /* The kick repeated the impulse along the old row. */
        if (soft.rate > 0) {
            push(world, &rows[i], -impulses[i].impulse);
            push(world, &turned[i], impulses[i].impulse);
        }
        rows[i] = turned[i];
    }

    double easing =
        joint == mouse_joint_index(world) ? 1 : world->blueprint->plain_joints.items[joint].easing;
    soft.rate *= easing > 1 ? HUB_RATE : 1;

    /* Motors and limits go first, so that the rows which hold the joint together have the last word. */
    int together = count > 1 && rows[0].kind == ROW_EQUAL && rows[1].kind == ROW_EQUAL ? 2 : 0;
    for (int i = together; i < count; i++) {
        set_impulse(world, &rows[i], &impulses[i],
                    next_impulse(world, &rows[i], &impulses[i], rows[i].error, soft, easing));
        if (rows[i].kind == ROW_DRIVE && (i + 1 == count || rows[i + 1].span == 0))
            limit_drives(world, &rows[i - rows[i].span], &impulses[i - rows[i].span], rows[i].span + 1);
    }
    if (together > 0)
        solve_together(world, rows, impulses, soft, easing);
    for (int i = 0; i < count; i++)
        joint_ledger_add(world, joint, &frame, &rows[i], impulses[i].impulse - counted[i]);
    return count;
}

static void solve_contact(const World *world, const Row *rows, RowImpulse *impulses, Softness soft)
{
    for (int i = 0; i < CONTACT_ROWS; i++) {
        double gap = rows[i].error;
        for (int term = 0; term < rows[i].count; term++)
            gap += along(&rows[i].terms[term], slot_of(world, rows[i].terms[term].body)->shift);
        set_impulse(world, &rows[i], &impulses[i], next_impulse(world, &rows[i], &impulses[i], gap, soft, 1));
    }
}

static void keep_contact(World *world, Contact *contact, const Row *rows, const RowImpulse *impulses)
{
    for (int i = 0; i < CONTACT_ROWS; i++) {
        double total = impulses[i].total + impulses[i].impulse;
        contact->forces[i] = (float)impulses[i].impulse * world->solver.iterative->inverse_substep;
        contact->impulses[i] = world->plan.earlier_share * contact->impulses[i] + (float)total;
        (i < 2 ? contact_ledger_add_normal : contact_ledger_add_friction)(world, &rows[i], total);
    }
    contact->slip = (float)speed_of(world, &rows[CONTACT_ROWS - 1]);
}

void odd_rows_solve(World *world, bool relaxing)
{
    IterativeSolver *solver = world->solver.iterative;
    const Softness relaxed = {.scale = 1};
    Row *rows = solver->rows.items;
    RowImpulse *impulses = solver->impulses.items;
    /* Relaxing replaces the last substep's impulse, where solving begins a new one. */
    for (int i = 0; !relaxing && i < solver->impulses.count; i++)
        impulses[i].total += impulses[i].impulse;

    int first = 0;
    for (int i = 0; i < solver->odd_joints.count; i++) {
        JointState *state = &world->joints.items[solver->odd_joints.items[i]];
        int count = solve_joint(world, solver->odd_joints.items[i], rows + first, impulses + first,
                                relaxing ? relaxed : solver->joint);
        for (int row = 0; relaxing && row < count; row++)
            state->forces[row] = (float)impulses[first + row].impulse * solver->inverse_substep;
        first += count;
    }
    for (int i = 0; i < solver->odd_contacts.count; i++, first += CONTACT_ROWS) {
        Contact *contact = &world->collision.contacts.items[solver->odd_contacts.items[i]];
        solve_contact(world, rows + first, impulses + first, relaxing ? relaxed : solver->contact);
        if (relaxing)
            keep_contact(world, contact, rows + first, impulses + first);
    }
}

static void add_rows(World *world, const Row *rows, const float *forces, int count)
{
    IterativeSolver *solver = world->solver.iterative;
    for (int i = 0; i < count; i++) {
        /* The first solve will count this impulse, which belongs to the last slice. */
        RowImpulse impulse = {forces[i] * solver->substep, -forces[i] * solver->substep};
        list_push(&solver->rows, rows[i]);
        list_push(&solver->impulses, impulse);
        push(world, &rows[i], impulse.impulse);
    }
}

void odd_rows_prepare(World *world)
{
    IterativeSolver *solver = world->solver.iterative;
    solver->rows.count = solver->impulses.count = 0;
    Row rows[JOINT_MOST_ROWS];
    for (int i = 0; i < solver->odd_joints.count; i++) {
        JointFrame frame = controls_joint_frame(world, solver->odd_joints.items[i]);
        add_rows(world, rows, world->joints.items[solver->odd_joints.items[i]].forces,
                 joint_make_rows(&frame, rows));
    }
    for (int i = 0; i < solver->odd_contacts.count; i++) {
        const Contact *contact = &world->collision.contacts.items[solver->odd_contacts.items[i]];
        contact_rows(world, &world->collision.pairs.items[solver->odd_contacts.items[i]], contact, rows);
        add_rows(world, rows, contact->forces, CONTACT_ROWS);
    }
}
