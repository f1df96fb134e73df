/* Adding, replacing and removing areas, gases and controls. */
#include "dynamics/forces/areas.h"
#include "dynamics/state/sleep.h"
#include "dynamics/world/changes.h"
#include "dynamics/world/world.h"

AreaIndex world_put_area(World *world, AreaIndex area, const AreaParameters *parameters, BodyIndex follows)
{
    changes_assert_bodies(world, &follows, 1);
    Blueprint *blueprint = changes_begin(world);
    if (area != NEW_INDEX)
        area_wake_soon(world, area);
    area = blueprint_put_area(blueprint, area, parameters, follows);
    if (blueprint->finished) {
        world_fit_lists(world);
        area_wake_soon(world, area);
    }
    return area;
}

void world_remove_area(World *world, AreaIndex area)
{
    Blueprint *blueprint = changes_begin(world);
    area_wake_soon(world, area);
    blueprint_clear_area(blueprint, area);
    spans_release(&blueprint->vacant.areas, area, 1);
}

static void wake_ring(World *world, GasIndex index)
{
    const GasModel *gas = &world->blueprint->gases.items[index];
    for (int i = 0; i < gas->count; i++)
        sleep_wake_soon(world, world->blueprint->members.items[gas->first + i]);
}

GasIndex world_put_gas(World *world, GasIndex gas, const GasParameters *parameters, const BodyIndex *ring,
                       int count)
{
    g_assert(count >= 3);
    changes_assert_bodies(world, ring, count);
    Blueprint *blueprint = changes_begin(world);
    if (gas != NEW_INDEX)
        wake_ring(world, gas);
    gas = blueprint_put_gas(blueprint, gas, parameters, ring, count);
    if (blueprint->finished) {
        world_fit_lists(world);
        wake_ring(world, gas);
    }
    return gas;
}

void world_remove_gas(World *world, GasIndex gas)
{
    Blueprint *blueprint = changes_begin(world);
    wake_ring(world, gas);
    blueprint_clear_gas(blueprint, gas);
    spans_release(&blueprint->vacant.gases, gas, 1);
}

/* Only a control that is held does anything, and holding or releasing one wakes its targets. */
ControlIndex world_put_control(World *world, ControlIndex control, const ControlParameters *parameters,
                               ControlTargets targets)
{
    if (parameters->kind == CONTROL_DRIVE)
        changes_assert_joints(world, targets.joints, targets.count);
    else
        changes_assert_bodies(world, targets.bodies, targets.count);
    Blueprint *blueprint = changes_begin(world);
    if (control != NEW_INDEX)
        world_hold_control(world, control, false);
    control = blueprint_put_control(blueprint, control, parameters, targets);
    if (blueprint->finished)
        world_fit_lists(world);
    return control;
}

void world_remove_control(World *world, ControlIndex control)
{
    Blueprint *blueprint = changes_begin(world);
    world_hold_control(world, control, false);
    blueprint_clear_control(blueprint, control);
    spans_release(&blueprint->vacant.controls, control, 1);
}
