/* Areas in a run. */
#include "simulation/run/descriptor.h"

static Pass pass(const Object *object)
{
    return PASS_FORCES;
}

static int put(World *world, int index, const Object *object, const Binding *binding)
{
    BodyIndex follows;
    if (!binding_find_optional(binding, NUMBERING_BODIES, object->area.follows, &follows))
        return NO_INDEX;
    return world_put_area(world, index, &object->area.parameters, follows);
}

const RunDescriptor area_run = {NUMBERING_AREAS, pass, put, world_remove_area};
