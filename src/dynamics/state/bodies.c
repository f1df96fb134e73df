/* Where bodies are, and putting them elsewhere. */
#include "dynamics/state/bodies.h"

#include "dynamics/state/sleep.h"

Pose world_body_pose(const World *world, BodyIndex body)
{
    Pose frame = body_frame(&world->bodies.items[body]);
    return (Pose){pose_apply(frame, vec2_negate(body_detail(world->blueprint, body)->pivot)), frame.rotation};
}

Vec2 world_body_center(const World *world, BodyIndex body)
{
    const BodyDetail *detail = body_detail(world->blueprint, body);
    return pose_apply(body_frame(&world->bodies.items[body]),
                      vec2_sub(detail->mass.local_center, detail->pivot));
}

Kinematics world_body_kinematics(const World *world, BodyIndex body)
{
    const BodyState *state = &world->bodies.items[body];
    return (Kinematics){world_body_pose(world, body).position, state->angle, state->velocity, state->spin};
}

/* What is locked or static stays still, whatever it is told. */
static void drop_locked_motion(const BodyModel *model, BodyState *body)
{
    if (model->motion != MOTION_KINEMATIC && model->inverse_mass == 0)
        body->velocity = vec2(0, 0);
    if (model->motion != MOTION_KINEMATIC && model->inverse_inertia == 0)
        body->spin = 0;
}

BodyState body_from_kinematics(const World *world, BodyIndex index, Kinematics kinematics)
{
    Pose pose = pose_make(kinematics.position, kinematics.angle);
    BodyState body = {pose_apply(pose, body_detail(world->blueprint, index)->pivot), pose.rotation,
                      kinematics.angle, kinematics.velocity, kinematics.angular_velocity};
    drop_locked_motion(body_model(world, index), &body);
    return body;
}

static void place_body(World *world, BodyIndex index, BodyState placed)
{
    BodyState *body = &world->bodies.items[index];
    bool moved = !vec2_equal(body->center, placed.center) || body->angle != placed.angle;
    if (moved && body_model(world, index)->motion == MOTION_STATIC)
        world->status.statics_moved = world->status.statics_stale = true;
    world->status.contacts =
        MAX(world->status.contacts, moved ? CONTACTS_STALE_POSES : CONTACTS_STALE_SPEEDS);
    *body = placed;
}

void body_take_over(World *world, BodyIndex body, const World *old, BodyIndex old_body)
{
    /* Going by way of the origin would round the centre. */
    bool same_pivot =
        vec2_equal(body_detail(world->blueprint, body)->pivot, body_detail(old->blueprint, old_body)->pivot);
    BodyState placed = same_pivot ? old->bodies.items[old_body]
                                  : body_from_kinematics(world, body, world_body_kinematics(old, old_body));
    drop_locked_motion(body_model(world, body), &placed);
    place_body(world, body, placed);
}

void world_set_kinematics(World *world, BodyIndex body, Kinematics kinematics)
{
    Kinematics now = world_body_kinematics(world, body);
    BodyState placed = body_from_kinematics(world, body, kinematics);
    if (vec2_equal(now.position, kinematics.position) && now.angle == kinematics.angle)
        placed.center = world->bodies.items[body].center;
    place_body(world, body, placed);
    /* It may have been put down on anything, so nothing can be left asleep. */
    if (world->status.contacts == CONTACTS_STALE_POSES)
        sleep_wake_all(world);
    else
        sleep_wake(world, body);
    if (world->status.blown_up == body)
        world->status.blown_up = NO_BODY;
}

void world_apply_impulse(World *world, BodyIndex body, Vec2 impulse, Vec2 point)
{
    const BodyModel *model = body_model(world, body);
    BodyState state = world->bodies.items[body];
    state.velocity = vec2_add_scaled(state.velocity, impulse, model->inverse_mass);
    state.spin += model->inverse_inertia * vec2_cross(vec2_sub(point, state.center), impulse);
    place_body(world, body, state);
    sleep_wake(world, body);
}
