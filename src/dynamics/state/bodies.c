/* Where bodies are, and setting their speed. */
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

void body_drop_locked_motion(const BodyModel *model, BodyState *body)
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
    body_drop_locked_motion(body_model(world, index), &body);
    return body;
}

void body_set_velocity(World *world, BodyIndex index, Vec2 velocity, double spin)
{
    BodyState *body = &world->bodies.items[index];
    body->velocity = velocity;
    body->spin = spin;
    body_drop_locked_motion(body_model(world, index), body);
    world->status.contacts = MAX(world->status.contacts, CONTACTS_STALE_SPEEDS);
    sleep_wake(world, index);
}

void world_apply_impulse(World *world, BodyIndex body, Vec2 impulse, Vec2 point)
{
    const BodyModel *model = body_model(world, body);
    const BodyState *state = &world->bodies.items[body];
    body_set_velocity(world, body, vec2_add_scaled(state->velocity, impulse, model->inverse_mass),
                      state->spin +
                          model->inverse_inertia * vec2_cross(vec2_sub(point, state->center), impulse));
}
