/* Bodies and particles in a run. */
#include "simulation/run/descriptor.h"

static Pass pass(const Object *object)
{
    return PASS_BODIES;
}

static int put_body(World *world, int index, const Object *object, const Binding *binding)
{
    const Body *body = &object->body;
    if (!body->enabled)
        return NO_INDEX;
    return world_put_body(world, index, &body->parameters, body->start, body->shapes, body->shape_count);
}

static int put_particle(World *world, int index, const Object *object, const Binding *binding)
{
    return world_put_particle(world, index, &object->particle.parameters, object->particle.start);
}

const RunDescriptor body_run = {NUMBERING_BODIES, pass, put_body, world_remove_body};
const RunDescriptor particle_run = {NUMBERING_BODIES, pass, put_particle, world_remove_body};
