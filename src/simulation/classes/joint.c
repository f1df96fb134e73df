/* Joints and links in a run. */
#include "simulation/run/descriptor.h"

static Pass pass(const Object *object)
{
    return object->joint.parameters.kind == JOINT_GEAR ? PASS_GEARS : PASS_JOINTS;
}

static int put(World *world, int index, const Object *object, const Binding *binding)
{
    const Joint *joint = &object->joint;
    JointEnds ends;
    if (!binding_find_optional(binding, NUMBERING_BODIES, joint->a, &ends.a) ||
        !binding_find_optional(binding, NUMBERING_BODIES, joint->b, &ends.b) ||
        !binding_find_optional(binding, NUMBERING_JOINTS, joint->joint_a, &ends.coupled[0]) ||
        !binding_find_optional(binding, NUMBERING_JOINTS, joint->joint_b, &ends.coupled[1]))
        return NO_INDEX;
    return world_put_joint(world, index, &joint->parameters, ends);
}

const RunDescriptor joint_run = {NUMBERING_JOINTS, pass, put, world_remove_joint};
