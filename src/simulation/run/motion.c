/* How bodies and the points of links move. */
#include "simulation/run/motion.h"

bool body_is_dynamic(const Simulation *simulation, BodyIndex body)
{
    const Object *object = simulation_body_object(simulation, body);
    return object && object_is_dynamic(object);
}

Kinematics body_motion_ago(const Simulation *simulation, BodyIndex body, int steps)
{
    const World *world = simulation_world(simulation);
    if (body == NO_BODY)
        return (Kinematics){0};
    Kinematics motion = world_body_kinematics(world, body);
    MeanAcceleration change = simulation_acceleration(simulation, body);
    double seconds = steps / world_parameters(world)->rate;
    motion.position = world_body_center(world, body);
    motion.velocity = vec2_add_scaled(motion.velocity, change.linear, -seconds);
    motion.angular_velocity -= change.angular * seconds;
    return motion;
}

Vec2 body_velocity_ago(const Simulation *simulation, BodyIndex body, Vec2 point, int steps)
{
    Kinematics motion = body_motion_ago(simulation, body, steps);
    return vec2_add_scaled(motion.velocity, vec2_left(vec2_sub(point, motion.position)),
                           motion.angular_velocity);
}

LinkShare link_share_at(const Simulation *simulation, JointIndex link, Vec2 point)
{
    const Joint *joint = &simulation_joint_object(simulation, link)->joint;
    JointReport report = world_joint(simulation_world(simulation), link);
    Vec2 nearest = vec2_nearest_on_segment(point, report.anchor_a, report.anchor_b);
    double length = vec2_distance(report.anchor_a, report.anchor_b);
    return (LinkShare){simulation_find_body(simulation, joint->a), simulation_find_body(simulation, joint->b),
                       report.anchor_a, report.anchor_b,
                       length > 0 ? vec2_distance(report.anchor_a, nearest) / length : 1};
}
