/* A body's mass as a draft has it, for edits that must keep its momentum. */
#include "editor/operations/weighing.h"

#include "editor/document/objects.h"

BodyMass weigh_body(const Object *body)
{
    if (!object_is_solid(body))
        return (BodyMass){.center = body->body.start.position};
    Object *loose = object_copy(body);
    loose->enabled = true;
    loose->body.parameters.motion = MOTION_DYNAMIC;
    loose->body.parameters.lock_position = loose->body.parameters.lock_rotation = false;
    g_autoptr(Scene) alone = scene_new();
    scene_add(alone, loose);
    g_autoptr(Simulation) run = simulation_new(alone);
    BodyIndex index = simulation_find_body(run, body->id);
    MassProperties found = world_body_mass(simulation_world(run), index);
    return (BodyMass){found.mass, found.inertia, world_body_center(simulation_world(run), index)};
}

Vec2 start_velocity_at(const Object *body, Vec2 center, Vec2 point)
{
    const Kinematics *start = &body->body.start;
    return vec2_add_scaled(start->velocity, vec2_left(vec2_sub(point, center)), start->angular_velocity);
}
