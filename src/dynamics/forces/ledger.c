/* Adding up the forces on a body, by their source. */
#include "dynamics/forces/ledger.h"

#include "dynamics/forces/streams.h"

void forces_add(World *world, BodyIndex body, ForceSource source, Vec2 force)
{
    if (!body_is_awake(world, body))
        return;
    Influence *influence = &world->forces.influences.items[body];
    influence->field.linear =
        vec2_add_scaled(influence->field.linear, force, body_model(world, body)->inverse_mass);
    influence->forces[source] = vec2_add(influence->forces[source], force);
}

void forces_record(World *world, BodyIndex body, ForceSource source, Vec2 impulse)
{
    float *mean = world->forces.ledgers.items[body].by_source[source];
    vec2_to_floats(vec2_add_scaled(vec2_from_floats(mean), impulse, world->blueprint->parameters.rate), mean);
}

void forces_record_field(World *world, BodyIndex body, double time)
{
    const Vec2 *forces = world->forces.influences.items[body].forces;
    for (ForceSource source = 0; source < SOURCE_COUNT; source++)
        if (forces[source].x != 0 || forces[source].y != 0)
            forces_record(world, body, source, vec2_scale(forces[source], time));
}

/* Damping's impulse is −γ·m times the way that the body has gone, and the air's likewise. The rest is the
 * areas', or else the air's. */
void forces_record_drag(World *world, BodyIndex body, Vec2 gained, bool in_area)
{
    double mass = body_model(world, body)->mass;
    Vec2 damped = gained;
    if (in_area || world_has_air(world)) {
        Vec2 moved = vec2_sub(world->bodies.items[body].center, world->solver.starts.items[body].center);
        damped = vec2_scale(moved, -body_detail(world->blueprint, body)->linear_damping);
        Vec2 rest = vec2_scale(vec2_sub(gained, damped), mass);
        if (in_area && world_has_air(world)) {
            Vec2 blown = vec2_sub(vec2_scale(world->blueprint->parameters.wind, world->slice), moved);
            Vec2 air = vec2_scale(blown, world->forces.influences.items[body].stream.air);
            forces_record(world, body, SOURCE_AIR, air);
            rest = vec2_sub(rest, air);
        }
        forces_record(world, body, in_area ? SOURCE_AREA : SOURCE_AIR, rest);
    }
    forces_record(world, body, SOURCE_DAMPING, vec2_scale(damped, mass));
}
