/* The push of a gas on the ring of particles that encloses it. */
#include "dynamics/forces/gas.h"

#include "dynamics/forces/ledger.h"

/* A ring crushed below this share of its area is pushed out no harder. */
static const double LEAST_AREA = 0.1;

static Vec2 ring_point(const World *world, const GasModel *gas, int index, bool at_start)
{
    BodyIndex body = world->blueprint->members.items[gas->first + (index + gas->count) % gas->count];
    return at_start ? world->blueprint->starts.items[body].position : world->bodies.items[body].center;
}

static double signed_area(const World *world, const GasModel *gas, bool at_start)
{
    double twice = 0;
    for (int i = 1; i + 1 < gas->count; i++) {
        Vec2 origin = ring_point(world, gas, 0, at_start);
        twice += vec2_cross(vec2_sub(ring_point(world, gas, i, at_start), origin),
                            vec2_sub(ring_point(world, gas, i + 1, at_start), origin));
    }
    return twice / 2;
}

static double winding_of(const World *world, const GasModel *gas)
{
    return signed_area(world, gas, true) < 0 ? -1 : 1;
}

/* Its area over its rest area. */
static double expansion_of(const World *world, const GasModel *gas)
{
    double rest_area = gas->parameters.rest_area.value;
    double expansion =
        rest_area > 0 ? winding_of(world, gas) * signed_area(world, gas, false) / rest_area : 1;
    return MAX(expansion, LEAST_AREA);
}

static bool is_in_scope(const World *world, const GasModel *gas, ForceScope scope)
{
    for (int i = 0; i < gas->count; i++) {
        BodyIndex body = world->blueprint->members.items[gas->first + i];
        if (body_is_awake(world, body) && body_is_movable(body_model(world, body)))
            return scope_holds(world, scope, body);
    }
    return false;
}

void gas_add_forces(World *world, ForceScope scope)
{
    for (int index = 0; index < world->blueprint->gases.count; index++) {
        const GasModel *gas = &world->blueprint->gases.items[index];
        if (!is_in_scope(world, gas, scope))
            continue;
        double pressure = winding_of(world, gas) * gas->parameters.pressure / expansion_of(world, gas);
        /* Each particle takes half the push on each of its two edges. */
        for (int i = 0; i < gas->count; i++) {
            BodyIndex body = world->blueprint->members.items[gas->first + i];
            Vec2 chord = vec2_sub(ring_point(world, gas, i + 1, false), ring_point(world, gas, i - 1, false));
            forces_add(world, body, SOURCE_GAS, vec2_scale(vec2_right(chord), pressure / 2));
            world->forces.influences.items[body].varies = true;
        }
    }
}

double gas_energy(const World *world)
{
    double energy = 0;
    for (int index = 0; index < world->blueprint->gases.count; index++) {
        const GasModel *gas = &world->blueprint->gases.items[index];
        energy -= gas->parameters.pressure * gas->parameters.rest_area.value * log(expansion_of(world, gas));
    }
    return energy;
}
