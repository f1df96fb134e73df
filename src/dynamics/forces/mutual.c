/* Forces that bodies exert on one another at a distance: gravitation, Coulomb's force, and enclosed gas. */
#include "dynamics/forces/mutual.h"

#include "dynamics/forces/ledger.h"

/* A ring crushed below this share of its area is pushed out no harder. */
static const double LEAST_AREA = 0.1;

/* The force between two bodies is strength / r², attracting when positive. */
static double strength_between(const World *world, BodyIndex a, BodyIndex b)
{
    const WorldParameters *parameters = &world->blueprint->parameters;
    const BodyDetail *first = body_detail(world->blueprint, a);
    const BodyDetail *second = body_detail(world->blueprint, b);
    double strength = 0;
    if (parameters->gravitation)
        strength += parameters->gravitational_constant * first->mass.mass * second->mass.mass;
    if (parameters->coulomb)
        strength -= parameters->coulomb_constant * first->charge * second->charge;
    return strength;
}

/* Nearer than this the two are inside each other, and the force fades as it does inside a uniform ball. */
static double core_between(const World *world, BodyIndex a, BodyIndex b)
{
    return MIN(body_model(world, a)->size, body_model(world, b)->size) / 2;
}

static bool acts_mutually(const World *world)
{
    return world->blueprint->parameters.gravitation || world->blueprint->parameters.coulomb;
}

void mutual_add_forces(World *world)
{
    for (int i = 0; acts_mutually(world) && i < world->sleep.awake.count; i++) {
        BodyIndex body = world->sleep.awake.items[i];
        Vec2 center = world->bodies.items[body].center;
        Vec2 force = {0, 0};
        for (BodyIndex other = 0; other < world->bodies.count; other++) {
            bool still = body_model(world, other)->motion == MOTION_STATIC;
            Vec2 offset =
                vec2_sub(still ? world_body_center(world, other) : world->bodies.items[other].center, center);
            double distance = vec2_length(offset);
            distance = MAX(distance, core_between(world, body, other));
            force = vec2_add_scaled(force, offset,
                                    strength_between(world, body, other) / (distance * distance * distance));
        }
        forces_add(world, body, SOURCE_MUTUAL, force);
    }
}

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

void gas_add_forces(World *world)
{
    for (int index = 0; index < world->blueprint->gases.count; index++) {
        const GasModel *gas = &world->blueprint->gases.items[index];
        double pressure = winding_of(world, gas) * gas->parameters.pressure / expansion_of(world, gas);
        /* Each particle takes half the push on each of its two edges. */
        for (int i = 0; i < gas->count; i++) {
            Vec2 chord = vec2_sub(ring_point(world, gas, i + 1, false), ring_point(world, gas, i - 1, false));
            forces_add(world, world->blueprint->members.items[gas->first + i], SOURCE_GAS,
                       vec2_scale(vec2_right(chord), pressure / 2));
        }
    }
}

double world_interaction_energy(const World *world)
{
    double energy = 0;
    for (BodyIndex a = 0; acts_mutually(world) && a < world->bodies.count; a++) {
        for (BodyIndex b = 0; b < a; b++) {
            double distance = vec2_distance(world_body_center(world, a), world_body_center(world, b));
            double core = core_between(world, a, b);
            double potential =
                distance >= core ? 1 / distance : (3 - distance * distance / (core * core)) / (2 * core);
            energy -= strength_between(world, a, b) * potential;
        }
    }
    for (int index = 0; index < world->blueprint->gases.count; index++) {
        const GasModel *gas = &world->blueprint->gases.items[index];
        energy -= gas->parameters.pressure * gas->parameters.rest_area.value * log(expansion_of(world, gas));
    }
    return energy;
}
