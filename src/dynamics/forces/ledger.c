/* Adding up the forces on a body, by their source. */
#include "dynamics/forces/ledger.h"

/* Forces are sampled at both ends of every slice. */
void forces_record(World *world, BodyIndex body, ForceSource source, Vec2 force)
{
    float *mean = world->forces.ledgers.items[body].by_source[source];
    vec2_to_floats(vec2_add_scaled(vec2_from_floats(mean), force, 0.5 / world->effort.slices), mean);
}

void forces_add(World *world, BodyIndex body, ForceSource source, Vec2 force)
{
    if (!body_is_awake(world, body))
        return;
    Acceleration *field = &world->forces.influences.items[body].field;
    field->linear = vec2_add_scaled(field->linear, force, body_model(world, body)->inverse_mass);
    forces_record(world, body, source, force);
}
