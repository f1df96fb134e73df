/* What held keys and the mouse joint do. */
#include "dynamics/forces/controls.h"

#include "dynamics/forces/ledger.h"
#include "dynamics/state/bodies.h"
#include "dynamics/state/sleep.h"

#include <stdlib.h>

/* The mouse joint closes its distance at this rate a second. It can give the body it holds this acceleration,
 * and brakes its spin at this share of that. */
static const double MOUSE_RATE = 30;
static const double MOUSE_ACCELERATION = 1000;
static const double MOUSE_BRAKE = 0.001;

static const int32_t *targets_of(const World *world, const ControlModel *control)
{
    return world->blueprint->members.items + control->first;
}

static bool acts_on(const World *world, ControlIndex index, ControlKind kind, int32_t target)
{
    const ControlModel *control = &world->blueprint->controls.items[index];
    if (!world->controls.held.items[index] || control->parameters.kind != kind)
        return false;
    for (int i = 0; i < control->count; i++)
        if (targets_of(world, control)[i] == target)
            return true;
    return false;
}

/* Slows the last step so that it ends on the bound. What is outside may come back in. */
static double keep_within(double speed, double position, double low, double high, double time)
{
    return speed > 0 ? MIN(speed, MAX(high - position, 0) / time) : MAX(speed, MIN(low - position, 0) / time);
}

/* Sets a kinematic body's velocity to the sum of the movers held on it. */
static void move(World *world, BodyIndex body)
{
    Kinematics kinematics = world_body_kinematics(world, body);
    Vec2 velocity = {0, 0};
    Aabb bounds = AABB_EVERYWHERE;
    for (ControlIndex index = 0; index < world->controls.held.count; index++) {
        const ControlParameters *mover = &world->blueprint->controls.items[index].parameters;
        if (!acts_on(world, index, CONTROL_MOVER, body))
            continue;
        velocity = vec2_add(velocity, mover->velocity);
        if (mover->bounds.given) {
            Aabb own = mover->bounds.value;
            bounds = (Aabb){{MAX(bounds.low.x, own.low.x), MAX(bounds.low.y, own.low.y)},
                            {MIN(bounds.high.x, own.high.x), MIN(bounds.high.y, own.high.y)}};
        }
    }
    double time = 1 / world->blueprint->parameters.rate;
    velocity.x = keep_within(velocity.x, kinematics.position.x, bounds.low.x, bounds.high.x, time);
    velocity.y = keep_within(velocity.y, kinematics.position.y, bounds.low.y, bounds.high.y, time);
    if (body_model(world, body)->motion == MOTION_KINEMATIC && !vec2_equal(velocity, kinematics.velocity))
        body_set_velocity(world, body, velocity, kinematics.angular_velocity);
}

static void wake_joint(World *world, JointIndex joint)
{
    BodyIndex bodies[JOINT_MOST_BODIES];
    for (int i = joint_bodies(world->blueprint, joint_model(world, joint), bodies); i-- > 0;)
        sleep_wake(world, bodies[i]);
}

static void rouse_targets(World *world, ControlIndex index)
{
    const ControlModel *control = &world->blueprint->controls.items[index];
    for (int i = 0; i < control->count; i++) {
        int32_t target = targets_of(world, control)[i];
        if (control->parameters.kind == CONTROL_MOVER)
            move(world, target);
        else if (control->parameters.kind == CONTROL_DRIVE)
            wake_joint(world, target);
        else
            sleep_wake(world, target);
    }
}

void world_hold_control(World *world, ControlIndex control, bool held)
{
    if (world->controls.held.items[control] == held)
        return;
    world->controls.held.items[control] = held;
    rouse_targets(world, control);
}

bool world_control_is_held(const World *world, ControlIndex control)
{
    return world->controls.held.items[control];
}

static int compare_thrusts(gconstpointer first, gconstpointer second)
{
    const Thrust *a = first;
    const Thrust *b = second;
    return a->body != b->body ? a->body - b->body : a->control - b->control;
}

static void list_thrusts(World *world)
{
    world->controls.thrusts.count = 0;
    for (ControlIndex index = 0; index < world->controls.held.count; index++) {
        const ControlModel *control = &world->blueprint->controls.items[index];
        if (world->controls.held.items[index] && control->parameters.kind == CONTROL_THRUSTER)
            for (int i = 0; i < control->count; i++)
                list_push(&world->controls.thrusts, (Thrust){targets_of(world, control)[i], index});
    }
    /* Thrusters are mostly made in the order of their bodies. */
    bool is_sorted = true;
    for (int i = 1; is_sorted && i < world->controls.thrusts.count; i++)
        is_sorted =
            compare_thrusts(&world->controls.thrusts.items[i - 1], &world->controls.thrusts.items[i]) <= 0;
    if (!is_sorted)
        qsort(world->controls.thrusts.items, (size_t)world->controls.thrusts.count, sizeof(Thrust),
              compare_thrusts);
}

void controls_apply(World *world)
{
    list_thrusts(world);
    for (ControlIndex control = 0; control < world->controls.held.count; control++)
        if (world->controls.held.items[control])
            rouse_targets(world, control);
    if (world->status.grabbed != NO_BODY)
        sleep_wake(world, world->status.grabbed);
}

static void apply_thrust(World *world, ForceScope scope, Thrust thrust)
{
    BodyIndex body = thrust.body;
    const ControlModel *control = &world->blueprint->controls.items[thrust.control];
    ControlParameters tuned = control->parameters;
    const ControlParameters *parameters = &tuned;
    if (world->controls.varying != NULL)
        world->controls.varying->tune_thruster(world->controls.varying, thrust.control,
                                               &(Instant){world, scope}, &tuned);
    Rotation rotation = world->bodies.items[body].rotation;
    Vec2 direction =
        parameters->body_frame ? rotation_apply(rotation, parameters->direction) : parameters->direction;
    if (control->along_from != NO_BODY && control->along_to != NO_BODY)
        direction = vec2_sub(scope_body_center(world, scope, control->along_to),
                             scope_body_center(world, scope, control->along_from));
    Vec2 force = vec2_scale(vec2_unit_or(direction, vec2(0, 0)), parameters->force);
    double torque = parameters->torque + vec2_cross(rotation_apply(rotation, parameters->anchor), force);
    forces_add(world, body, SOURCE_THRUST, force);
    world->forces.influences.items[body].field.angular += torque * body_model(world, body)->inverse_inertia;
    world->forces.influences.items[body].varies = true;
}

static int first_thrust_from(const World *world, BodyIndex body)
{
    int low = 0;
    for (int high = world->controls.thrusts.count; low < high;) {
        int middle = (low + high) / 2;
        if (world->controls.thrusts.items[middle].body < body)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void controls_add_thrust(World *world, ForceScope scope)
{
    const Thrust *thrusts = world->controls.thrusts.items;
    int count = world->controls.thrusts.count;
    for (int i = 0; scope.island == NO_ISLAND && i < count; i++)
        apply_thrust(world, scope, thrusts[i]);
    for (int k = 0; scope.island != NO_ISLAND && count > 0 && k < scope.count; k++)
        for (int i = first_thrust_from(world, scope.bodies[k]);
             i < count && thrusts[i].body == scope.bodies[k]; i++)
            apply_thrust(world, scope, thrusts[i]);
    for (int i = 0; i < world->controls.pushes.count; i++) {
        const Push *push = &world->controls.pushes.items[i];
        if (!scope_holds(world, scope, push->body))
            continue;
        world->forces.influences.items[push->body].varies = true;
        forces_add(world, push->body, SOURCE_THRUST, push->force);
        world->forces.influences.items[push->body].field.angular +=
            push->torque * body_model(world, push->body)->inverse_inertia;
    }
}

JointFrame controls_joint_frame(const World *world, JointIndex joint)
{
    JointFrame frame = joint_frame(world->blueprint, world->bodies.items, joint_model(world, joint));
    bool driven = false;
    for (ControlIndex index = 0; index < world->controls.held.count; index++) {
        const ControlParameters *drive = &world->blueprint->controls.items[index].parameters;
        if (!acts_on(world, index, CONTROL_DRIVE, joint))
            continue;
        /* Opposite keys held together brake. */
        Motor before = driven ? frame.motor : (Motor){0, 0};
        frame.motor = (Motor){before.speed + drive->motor_speed, MAX(before.limit, drive->motor_max)};
        driven = true;
    }
    return frame;
}

/* The mouse joint is a servo to the world that leaves the angle free but for a light brake. */
void mouse_joint_update(World *world)
{
    const Status *status = &world->status;
    world->controls.mouse_joint = (JointModel){.anchor_a = status->grab_target,
                                               .anchor_b = status->grab_anchor,
                                               .fittings = &world->controls.mouse_fittings,
                                               .a = NO_BODY,
                                               .b = status->grabbed,
                                               .coupled = {NO_JOINT, NO_JOINT},
                                               .kind = JOINT_SERVO,
                                               .is_mouse = true};
    if (status->grabbed == NO_BODY)
        return;
    const BodyModel *body = body_model(world, status->grabbed);
    double force = MOUSE_ACCELERATION * body->mass;
    world->controls.mouse_fittings = (Fittings){
        .max_force = force, .max_torque = MOUSE_BRAKE * force * body->size, .correction_rate = MOUSE_RATE};
}

void world_grab(World *world, BodyIndex body, Vec2 point)
{
    world_release_grab(world);
    if (!body_is_movable(body_model(world, body)))
        return;
    world->status.grabbed = body;
    world->status.grab_anchor = pose_unapply(body_frame(&world->bodies.items[body]), point);
    world_move_grab(world, point);
}

void world_move_grab(World *world, Vec2 target)
{
    world->status.grab_target = target;
    mouse_joint_update(world);
}

void world_release_grab(World *world)
{
    world->status.grabbed = NO_BODY;
    world->joints.items[mouse_joint_index(world)] = (JointState){0};
    mouse_joint_update(world);
}
