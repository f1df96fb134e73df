/* Gases in a run. */
#include "simulation/run/descriptor.h"

static Pass pass(const Object *object)
{
    return PASS_FORCES;
}

static int put(World *world, int index, const Object *object, const Binding *binding)
{
    g_autoptr(GArray) ring = binding_find_all(binding, NUMBERING_BODIES, object->gas.ring);
    if (ring->len < 3)
        return NO_INDEX;
    return world_put_gas(world, index, &object->gas.parameters, (const BodyIndex *)ring->data,
                         (int)ring->len);
}

const RunDescriptor gas_run = {NUMBERING_GASES, pass, put, world_remove_gas};
