/* A joint whose anchors or length move adds a speed of its own to its rows, just as a kinematic body does. So
 * a winch lifts with the right velocity, and a whirling load that is reeled in keeps its angular momentum. */
#include "dynamics/direct/varying-joints.h"

#include "dynamics/forces/scope.h"

/* Of the step: a row's own speed is found from its errors this far apart. */
static const double GLIMPSE = 1e-5;

/* A cord of no length has other rows, so one that is all but reeled in keeps this share. */
static const double LEAST_LENGTH = 1e-3;

static const Work VARYING_WORK = 400;

typedef struct {
    Row rows[JOINT_MOST_ROWS];
    double drifts[JOINT_MOST_ROWS]; /* from its anchors */
    double creeps[JOINT_MOST_ROWS]; /* from its length and angle */
    JointModel model;
    JointFrame frame;
} VaryingRows;

static void move_anchors(JointModel *model, const JointLayout *layout, double factor)
{
    model->anchor_a = vec2_add_scaled(model->anchor_a, layout->anchor_a, factor);
    model->anchor_b = vec2_add_scaled(model->anchor_b, layout->anchor_b, factor);
}

static void move_rest(JointModel *model, const JointLayout *layout, double factor)
{
    if (model->length > 0)
        model->length = MAX(model->length + layout->length * factor, LEAST_LENGTH * model->length);
    model->reference_angle += layout->reference_angle * factor;
}

static void find_speeds(const VaryingRows *made, const JointModel *soon, double glimpse, double *speeds)
{
    JointFrame frame = joint_frame(made->frame.blueprint, made->frame.bodies, soon);
    Row rows[JOINT_MOST_ROWS];
    for (int own = joint_make_rows(&frame, rows); own-- > 0;)
        speeds[own] = (rows[own].error - made->rows[own].error) / glimpse;
}

static Motor tune(const Island *island, const IslandJoint *joint, const Instant *instant, JointModel *model)
{
    Varying *varying = island->world->controls.varying;
    Motor own = model->fittings->motor;
    JointParameters tuned = {
        .constant = model->constant, .damping = model->damping, .motor_speed = own.speed};
    varying->tune_joint(varying, joint->index, instant, &tuned);
    model->constant = tuned.constant;
    model->damping = tuned.damping;
    bool is_replaced = joint->motor.speed != own.speed || joint->motor.limit != own.limit;
    return is_replaced ? joint->motor : (Motor){tuned.motor_speed, own.limit};
}

/* The bodies are where they should be `time` into the slice, and the numbers are for `ahead` of that. */
static void make_rows(Island *island, const IslandJoint *joint, double time, double ahead, VaryingRows *made)
{
    const World *world = island->world;
    const JointTrend *trend = joint_trend(world, joint->index);
    Instant instant = {
        world, {island->system->bodies.items, island->members.count, island->label, time}, ahead};
    double step = world->slice * world->effort.slices;
    double since = instant_time(&instant) - step / 2;

    *made = (VaryingRows){.model = *joint->model};
    Motor motor = trend->is_tuned ? tune(island, joint, &instant, &made->model) : joint->motor;
    move_anchors(&made->model, &trend->rate, since);
    move_anchors(&made->model, &trend->bend, since * since / 2);
    move_rest(&made->model, &trend->rate, since);
    move_rest(&made->model, &trend->bend, since * since / 2);
    made->frame = joint_frame(world->blueprint, world->bodies.items, &made->model);
    made->frame.motor = motor;
    int count = joint_make_rows(&made->frame, made->rows);
    island->system->work += VARYING_WORK;
    if (!trend->moves)
        return;

    double glimpse = GLIMPSE * step;
    JointModel soon = made->model;
    move_anchors(&soon, &trend->rate, glimpse);
    move_anchors(&soon, &trend->bend, since * glimpse);
    find_speeds(made, &soon, glimpse, made->drifts);
    soon = made->model;
    move_rest(&soon, &trend->rate, glimpse);
    move_rest(&soon, &trend->bend, since * glimpse);
    find_speeds(made, &soon, glimpse, made->creeps);
    /* A motor goes by how the ends move, wherever their place of rest is. */
    for (int own = 0; own < count; own++)
        if (made->rows[own].kind == ROW_DRIVE)
            made->rows[own].speed += made->creeps[own];
}

void varying_joint_pose(Island *island, const IslandJoint *joint)
{
    VaryingRows made;
    make_rows(island, joint, island->time + island->substep, 0, &made);
    for (int i = joint->rows.first; i < joint->rows.first + joint->rows.count; i++) {
        JointRow *own = &island->joint_rows.items[i];
        const Row *row = &made.rows[own->own];
        own->next.error = row->error;
        own->next.target = row->speed;
        own->next.unit = joint_unit_impulse(&made.frame, row);
        jacobian_from_row(&own->next.jacobian, island->system, island->world->bodies.items, row);
        own->next.jacobian.drift += made.drifts[own->own] + made.creeps[own->own];
    }
}

void varying_joints_tune(Island *island)
{
    for (const IslandJoint *joint = island->joints.items; joint < island->joints.items + island->joints.count;
         joint++) {
        if (joint_trend(island->world, joint->index) == NULL)
            continue;
        VaryingRows made;
        make_rows(island, joint, island->time, island->substep / 2, &made);
        for (int i = joint->rows.first; i < joint->rows.first + joint->rows.count; i++) {
            JointRow *own = &island->joint_rows.items[i];
            own->stiffness = made.rows[own->own].stiffness;
            own->damping = made.rows[own->own].damping;
            own->creep = made.creeps[own->own];
            if (island->rows.items[i].kind == ROW_DRIVE)
                island->rows.items[i].target = made.rows[own->own].speed;
        }
        island->system->factored = false;
    }
}
