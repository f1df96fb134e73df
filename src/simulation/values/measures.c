/* How each measured value follows from the world's reports. Forces are means over the last step. */
#include "config.h"

#include "simulation/values/measures.h"

#include "simulation/run/motion.h"
#include "simulation/run/simulation-private.h"

#include <glib/gi18n-lib.h>

/* Bodies and particles */

static Vec2 position(const Simulation *simulation, int body)
{
    return world_body_kinematics(simulation->world, body).position;
}

static double angle(const Simulation *simulation, int body)
{
    return world_body_kinematics(simulation->world, body).angle;
}

static Vec2 velocity(const Simulation *simulation, int body)
{
    return world_body_kinematics(simulation->world, body).velocity;
}

static double angular_velocity(const Simulation *simulation, int body)
{
    return world_body_kinematics(simulation->world, body).angular_velocity;
}

static Vec2 acceleration(const Simulation *simulation, int body)
{
    return simulation_acceleration(simulation, body).linear;
}

static double angular_acceleration(const Simulation *simulation, int body)
{
    return simulation_acceleration(simulation, body).angular;
}

static double mass(const Simulation *simulation, int body)
{
    return world_body_mass(simulation->world, body).mass;
}

static double inertia(const Simulation *simulation, int body)
{
    return world_body_mass(simulation->world, body).inertia;
}

static Vec2 momentum(const Simulation *simulation, int body)
{
    return vec2_scale(velocity(simulation, body), mass(simulation, body));
}

/* About the centre of mass. */
static double spin_momentum(const Simulation *simulation, int body)
{
    return inertia(simulation, body) * angular_velocity(simulation, body);
}

static double rotational_energy(const Simulation *simulation, int body)
{
    return spin_momentum(simulation, body) * angular_velocity(simulation, body) / 2;
}

static double kinetic_energy(const Simulation *simulation, int body)
{
    Kinematics now = world_body_kinematics(simulation->world, body);
    MassProperties own = world_body_mass(simulation->world, body);
    return (own.mass * vec2_length_squared(now.velocity) +
            own.inertia * now.angular_velocity * now.angular_velocity) /
           2;
}

/* Zero at the origin. */
static double potential_energy(const Simulation *simulation, int body)
{
    const Object *object = simulation_body_object(simulation, body);
    double scale = object->class == OBJECT_BODY ? object->body.parameters.gravity_scale
                                                : object->particle.parameters.gravity_scale;
    Vec2 gravity = world_parameters(simulation->world)->gravity;
    return 0 - mass(simulation, body) * scale * vec2_dot(gravity, world_body_center(simulation->world, body));
}

static double energy(const Simulation *simulation, int body)
{
    return kinetic_energy(simulation, body) + potential_energy(simulation, body);
}

static Vec2 net_force(const Simulation *simulation, int body)
{
    return vec2_scale(acceleration(simulation, body), mass(simulation, body));
}

static double net_torque(const Simulation *simulation, int body)
{
    return angular_acceleration(simulation, body) * inertia(simulation, body);
}

static Vec2 normal_force(const Simulation *simulation, int body)
{
    return world_body_contact_forces(simulation->world, body).normal;
}

static Vec2 friction_force(const Simulation *simulation, int body)
{
    return world_body_contact_forces(simulation->world, body).friction;
}

static Vec2 contact_force(const Simulation *simulation, int body)
{
    return vec2_add(normal_force(simulation, body), friction_force(simulation, body));
}

static double contact_count(const Simulation *simulation, int body)
{
    int count = 0;
    for (int i = 0; i < world_contact_count(simulation->world); i++) {
        ContactReport contact = world_contact(simulation->world, i);
        count += contact.touching && !contact.sensor && (contact.body_a == body || contact.body_b == body);
    }
    return count;
}

static double asleep(const Simulation *simulation, int body)
{
    return world_body_is_asleep(simulation->world, body);
}

static double solver_error(const Simulation *simulation, int body)
{
    return world_body_accuracy(simulation->world, body).error;
}

static double inside(const Simulation *simulation, int body)
{
    return world_count_inside(simulation->world, body);
}

static bool can_spin(const Object *object)
{
    return object->class == OBJECT_BODY;
}

static bool has_sensor(const Object *object)
{
    for (int i = 0; object->class == OBJECT_BODY && i < object->body.shape_count; i++)
        if (object->body.shapes[i].sensor)
            return true;
    return false;
}

static const Measure body_measures[] = {
    {"x", N_("Position x"), "m", .vector = position, COMPONENT_X},
    {"y", N_("Position y"), "m", .vector = position, COMPONENT_Y},
    {"angle", N_("Angle"), "rad", angle, .is_offered = can_spin},
    {"speed", N_("Speed"), "m/s", .vector = velocity},
    {"vx", N_("Velocity x"), "m/s", .vector = velocity, COMPONENT_X},
    {"vy", N_("Velocity y"), "m/s", .vector = velocity, COMPONENT_Y},
    {"angular_velocity", N_("Angular velocity"), "rad/s", angular_velocity, .is_offered = can_spin},
    {"acceleration", N_("Acceleration"), "m/s²", .vector = acceleration},
    {"ax", N_("Acceleration x"), "m/s²", .vector = acceleration, COMPONENT_X},
    {"ay", N_("Acceleration y"), "m/s²", .vector = acceleration, COMPONENT_Y},
    {"angular_acceleration", N_("Angular acceleration"), "rad/s²", angular_acceleration,
     .is_offered = can_spin},
    {"mass", N_("Mass"), "kg", mass},
    {"inertia", N_("Moment of inertia"), "kg·m²", inertia, .is_offered = can_spin},
    {"momentum", N_("Momentum"), "kg·m/s", .vector = momentum},
    {"px", N_("Momentum x"), "kg·m/s", .vector = momentum, COMPONENT_X},
    {"py", N_("Momentum y"), "kg·m/s", .vector = momentum, COMPONENT_Y},
    {"angular_momentum", N_("Angular momentum"), "kg·m²/s", spin_momentum, .is_offered = can_spin},
    {"kinetic_energy", N_("Kinetic energy"), "J", kinetic_energy},
    {"rotational_energy", N_("Rotational energy"), "J", rotational_energy, .is_offered = can_spin},
    {"potential_energy", N_("Potential energy"), "J", potential_energy},
    {"energy", N_("Total energy"), "J", energy},
    {"force", N_("Net force"), "N", .vector = net_force},
    {"fx", N_("Net force x"), "N", .vector = net_force, COMPONENT_X},
    {"fy", N_("Net force y"), "N", .vector = net_force, COMPONENT_Y},
    {"torque", N_("Net torque"), "N·m", net_torque, .is_offered = can_spin},
    {"contact_force", N_("Contact force"), "N", .vector = contact_force},
    {"normal_force", N_("Normal force"), "N", .vector = normal_force},
    {"friction_force", N_("Friction force"), "N", .vector = friction_force},
    {"contacts", N_("Contacts"), "", contact_count},
    {"inside", N_("Bodies inside"), "", inside, .is_offered = has_sensor},
    {"asleep", N_("Asleep"), "", asleep},
    {"error", N_("Solver error"), "", solver_error},
    {NULL},
};

/* Joints and links */

static Vec2 joint_force(const Simulation *simulation, int joint)
{
    return world_joint(simulation->world, joint).force_b;
}

static double joint_torque(const Simulation *simulation, int joint)
{
    return world_joint(simulation->world, joint).torque;
}

static double coordinate(const Simulation *simulation, int joint)
{
    return world_joint(simulation->world, joint).coordinate;
}

static double rest_length(const Simulation *simulation, int joint)
{
    return simulation_joint_object(simulation, joint)->joint.parameters.length.value;
}

static double extension(const Simulation *simulation, int joint)
{
    return coordinate(simulation, joint) - rest_length(simulation, joint);
}

static double strain(const Simulation *simulation, int joint)
{
    double length = rest_length(simulation, joint);
    return length > 0 ? extension(simulation, joint) / length : 0;
}

/* Negative when it pushes its ends apart. */
static double tension(const Simulation *simulation, int joint)
{
    JointReport report = world_joint(simulation->world, joint);
    double size = vec2_length(report.force_b);
    return vec2_dot(report.force_b, vec2_sub(report.anchor_a, report.anchor_b)) < 0 ? -size : size;
}

static double joint_energy(const Simulation *simulation, int joint)
{
    JointReport report = world_joint(simulation->world, joint);
    return report.broken ? 0 : report.energy;
}

static double broken(const Simulation *simulation, int joint)
{
    return world_joint(simulation->world, joint).broken;
}

enum {
    CORDS = 1 << JOINT_LINK | 1 << JOINT_ROD | 1 << JOINT_ROPE | 1 << JOINT_SPRING,
    SLIDING = 1 << JOINT_SLIDER | 1 << JOINT_WHEEL,
    TURNING = 1 << JOINT_HINGE | 1 << JOINT_WELD,
    ELASTIC = 1 << JOINT_LINK | 1 << JOINT_SPRING | 1 << JOINT_WHEEL | 1 << JOINT_WELD,
    TWISTING = SLIDING | TURNING | 1 << JOINT_GEAR | 1 << JOINT_FRICTION | 1 << JOINT_SERVO,
};

static const Measure joint_measures[] = {
    {"force", N_("Force"), "N", .vector = joint_force},
    {"fx", N_("Force x"), "N", .vector = joint_force, COMPONENT_X},
    {"fy", N_("Force y"), "N", .vector = joint_force, COMPONENT_Y},
    {"torque", N_("Torque"), "N·m", joint_torque, .kinds = TWISTING},
    {"tension", N_("Tension"), "N", tension, .kinds = CORDS},
    {"distance", N_("Present length"), "m", coordinate, .kinds = CORDS | 1 << JOINT_PULLEY},
    {"extension", N_("Extension"), "m", extension, .kinds = CORDS},
    {"strain", N_("Strain"), "", strain, .kinds = CORDS},
    {"angle", N_("Angle"), "rad", coordinate, .kinds = TURNING},
    {"travel", N_("Travel"), "m", coordinate, .kinds = SLIDING},
    {"energy", N_("Elastic energy"), "J", joint_energy, .kinds = ELASTIC},
    {"broken", N_("Broken"), "", broken},
    {NULL},
};

/* Controls */

static double held(const Simulation *simulation, int control)
{
    return world_control_is_held(simulation->world, control);
}

static const Measure control_measures[] = {
    {"held", N_("Held"), "", held},
    {NULL},
};

/* The world's totals. They leave out what nothing can move: static and kinematic bodies, and pins. */

static double sum_numbers(const Simulation *simulation, NumberReader read)
{
    double sum = 0;
    for (BodyIndex body = 0; body < binding_count(simulation->binding, NUMBERING_BODIES); body++)
        sum += body_is_dynamic(simulation, body) ? read(simulation, body) : 0;
    return sum;
}

static Vec2 sum_vectors(const Simulation *simulation, VectorReader read)
{
    Vec2 sum = {0, 0};
    for (BodyIndex body = 0; body < binding_count(simulation->binding, NUMBERING_BODIES); body++) {
        if (body_is_dynamic(simulation, body))
            sum = vec2_add(sum, read(simulation, body));
    }
    return sum;
}

double simulation_kinetic_energy(const Simulation *simulation)
{
    return sum_numbers(simulation, kinetic_energy);
}

static double total_kinetic_energy(const Simulation *simulation, int unused)
{
    return simulation_kinetic_energy(simulation);
}

static double total_potential_energy(const Simulation *simulation, int unused)
{
    return sum_numbers(simulation, potential_energy) + world_interaction_energy(simulation->world);
}

static double total_elastic_energy(const Simulation *simulation, int unused)
{
    double sum = 0;
    for (JointIndex joint = 0; joint < binding_count(simulation->binding, NUMBERING_JOINTS); joint++)
        sum += joint_energy(simulation, joint);
    return sum;
}

static double total_energy(const Simulation *simulation, int unused)
{
    return simulation_kinetic_energy(simulation) + total_potential_energy(simulation, unused) +
           total_elastic_energy(simulation, unused);
}

static double total_mass(const Simulation *simulation, int unused)
{
    return sum_numbers(simulation, mass);
}

static Vec2 total_momentum(const Simulation *simulation, int unused)
{
    return sum_vectors(simulation, momentum);
}

static double momentum_about_origin(const Simulation *simulation, int body)
{
    return spin_momentum(simulation, body) +
           vec2_cross(world_body_center(simulation->world, body), momentum(simulation, body));
}

static double total_angular_momentum(const Simulation *simulation, int unused)
{
    return sum_numbers(simulation, momentum_about_origin);
}

static Vec2 first_moment(const Simulation *simulation, int body)
{
    return vec2_scale(world_body_center(simulation->world, body), mass(simulation, body));
}

static Vec2 center_of_mass(const Simulation *simulation, int unused)
{
    return vec2_scale(sum_vectors(simulation, first_moment), 1 / total_mass(simulation, unused));
}

static double total_contacts(const Simulation *simulation, int unused)
{
    int count = 0;
    for (int i = 0; i < world_contact_count(simulation->world); i++) {
        ContactReport contact = world_contact(simulation->world, i);
        count += contact.touching && !contact.sensor;
    }
    return count;
}

static double awake(const Simulation *simulation, int body)
{
    return !world_body_is_asleep(simulation->world, body);
}

static double total_awake(const Simulation *simulation, int unused)
{
    return sum_numbers(simulation, awake);
}

static double largest_error(const Simulation *simulation, int unused)
{
    return world_error(simulation->world);
}

static double elapsed(const Simulation *simulation, int unused)
{
    return simulation_time(simulation);
}

static const Measure world_measures[] = {
    {"energy", N_("Total energy"), "J", total_energy},
    {"kinetic_energy", N_("Kinetic energy"), "J", total_kinetic_energy},
    {"potential_energy", N_("Potential energy"), "J", total_potential_energy},
    {"elastic_energy", N_("Elastic energy"), "J", total_elastic_energy},
    {"momentum", N_("Momentum"), "kg·m/s", .vector = total_momentum},
    {"px", N_("Momentum x"), "kg·m/s", .vector = total_momentum, COMPONENT_X},
    {"py", N_("Momentum y"), "kg·m/s", .vector = total_momentum, COMPONENT_Y},
    {"angular_momentum", N_("Angular momentum"), "kg·m²/s", total_angular_momentum},
    {"mass", N_("Mass"), "kg", total_mass},
    {"center_x", N_("Centre of mass x"), "m", .vector = center_of_mass, COMPONENT_X},
    {"center_y", N_("Centre of mass y"), "m", .vector = center_of_mass, COMPONENT_Y},
    {"contacts", N_("Contacts"), "", total_contacts},
    {"awake", N_("Awake bodies"), "", total_awake},
    {"error", N_("Solver error"), "", largest_error},
    {"time", N_("Time"), "s", elapsed},
    {NULL},
};

static const Measure *const tables[OBJECT_CLASS_COUNT] = {
    [OBJECT_WORLD] = world_measures, [OBJECT_BODY] = body_measures,       [OBJECT_PARTICLE] = body_measures,
    [OBJECT_JOINT] = joint_measures, [OBJECT_CONTROL] = control_measures,
};

GPtrArray *measures_of(const Object *object)
{
    GPtrArray *rows = g_ptr_array_new();
    for (const Measure *row = tables[object->class]; row != NULL && row->key != NULL; row++) {
        if (row->kinds == 0 || (row->kinds & 1U << object_kind(object)) != 0)
            g_ptr_array_add(rows, (gpointer)row);
    }
    return rows;
}

double measure_read(const Measure *measure, const Simulation *simulation, int index)
{
    if (measure->number != NULL)
        return measure->number(simulation, index);
    Vec2 vector = measure->vector(simulation, index);
    return measure->component == COMPONENT_SIZE ? vec2_length(vector)
           : measure->component == COMPONENT_X  ? vector.x
                                                : vector.y;
}
