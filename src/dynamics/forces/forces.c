/* Forces from afar, integrated by velocity Verlet.
 *
 * A slice holds each body's acceleration at its starting value, which is Verlet's position step, and then
 * adds half the change in acceleration, which is its velocity step. So the solvers see only constant
 * forces, and a body at rest under them stays at rest. */
#include "dynamics/forces/forces.h"

#include "dynamics/forces/areas.h"
#include "dynamics/forces/controls.h"
#include "dynamics/forces/gas.h"
#include "dynamics/forces/ledger.h"
#include "dynamics/forces/mutual.h"

enum {
    BODIES_A_BLOCK = 1024
};

bool forces_vary(const Blueprint *blueprint)
{
    return blueprint->areas.count > 0 || blueprint->gases.count > 0 || blueprint->controls.count > 0 ||
           blueprint->has_drag || blueprint->parameters.gravitation || blueprint->parameters.coulomb;
}

void forces_clear_ledgers(World *world)
{
    for (int i = 0; world->forces.ledgers.count > 0 && i < world->sleep.awake.count; i++)
        world->forces.ledgers.items[world->sleep.awake.items[i]] = (ForceLedger){0};
}

static void sample(World *world)
{
    for (int i = 0; i < world->sleep.awake.count; i++) {
        BodyIndex index = world->sleep.awake.items[i];
        Influence *influence = &world->forces.influences.items[index];
        *influence = (Influence){0};
        if (!body_model(world, index)->drags)
            continue;
        const BodyDetail *detail = body_detail(world->blueprint, index);
        const BodyState *body = &world->bodies.items[index];
        influence->linear_rate = detail->linear_damping;
        influence->angular_rate = detail->angular_damping;
        influence->drag = (Acceleration){vec2_scale(body->velocity, -detail->linear_damping),
                                         -detail->angular_damping * body->spin};
        forces_record(world, index, SOURCE_DAMPING, vec2_scale(influence->drag.linear, detail->mass.mass));
    }
    areas_add_forces(world);
    controls_add_thrust(world);
    gas_add_forces(world);
    mutual_add_forces(world);
}

/* (1 − e^−z) / z for z = rate · time: the mean of a decaying drag, as a share of its first value. The ratio
 * of polynomials is stable for any z, and has the same bits everywhere. */
static double mean_share(double rate, double time)
{
    double z = rate * time;
    double series = 1 + z / 2 * (1 + z / 3 * (1 + z / 4));
    return series / (1 + z * series);
}

/* A magnetic field turns the velocity and leaves the speed, half before the slice and half after it. */
static void turn_velocity(const World *world, BodyState *body, const Influence *influence)
{
    if (influence->turning_rate != 0)
        body->velocity =
            rotation_apply(rotation_from_angle(influence->turning_rate * world->slice / 2), body->velocity);
}

static Vec2 weight_acceleration(const World *world, BodyIndex body)
{
    const BodyModel *model = body_model(world, body);
    return vec2_scale(world->blueprint->parameters.gravity,
                      model->inverse_mass > 0 ? model->gravity_scale : 0);
}

static void start_bodies(World *world, int begin, int end)
{
    for (int i = begin; i < end; i++) {
        BodyIndex body = world->sleep.awake.items[i];
        Acceleration acceleration = {weight_acceleration(world, body), 0};
        if (world->forces.influences.count > 0) {
            const Influence *influence = &world->forces.influences.items[body];
            turn_velocity(world, &world->bodies.items[body], influence);
            acceleration.linear =
                vec2_add_scaled(vec2_add(acceleration.linear, influence->field.linear),
                                influence->drag.linear, mean_share(influence->linear_rate, world->slice));
            acceleration.angular =
                influence->field.angular +
                influence->drag.angular * mean_share(influence->angular_rate, world->slice);
        }
        world->forces.accelerations.items[body] = acceleration;
        world->solver.starts.items[body] = world->bodies.items[body];
    }
}

void forces_begin(World *world)
{
    if (world->forces.influences.count > 0)
        sample(world);
    parallel_for(world->pool, start_bodies, world, 0, world->sleep.awake.count, BODIES_A_BLOCK);
}

/* Drag was held at what the starting velocity gives. Whatever else changed the velocity felt none of it, and
 * loses its share now. That is exact for a steady push. */
static void correct_for_drag(World *world, BodyIndex index)
{
    const Influence *influence = &world->forces.influences.items[index];
    BodyState *body = &world->bodies.items[index];
    const BodyState *start = &world->solver.starts.items[index];
    double linear_share = mean_share(influence->linear_rate, world->slice);
    double angular_share = mean_share(influence->angular_rate, world->slice);
    Vec2 gained = vec2_add_scaled(vec2_sub(body->velocity, start->velocity), influence->drag.linear,
                                  -linear_share * world->slice);
    body->velocity = vec2_add_scaled(body->velocity, gained, linear_share - 1);
    body->spin += (angular_share - 1) *
                  (body->spin - start->spin - influence->drag.angular * angular_share * world->slice);
}

void forces_end(World *world)
{
    if (world->forces.influences.count == 0)
        return;
    for (int i = 0; i < world->sleep.awake.count; i++) {
        BodyIndex index = world->sleep.awake.items[i];
        correct_for_drag(world, index);
        /* The slice's accelerations have been used, so they can keep the field for the comparison below. */
        world->forces.accelerations.items[index] = world->forces.influences.items[index].field;
    }
    sample(world);
    for (int i = 0; i < world->sleep.awake.count; i++) {
        BodyIndex index = world->sleep.awake.items[i];
        const Influence *influence = &world->forces.influences.items[index];
        const Acceleration *before = &world->forces.accelerations.items[index];
        BodyState *body = &world->bodies.items[index];
        body->velocity = vec2_add_scaled(body->velocity, vec2_sub(influence->field.linear, before->linear),
                                         world->slice / 2);
        body->spin += (influence->field.angular - before->angular) * world->slice / 2;
        turn_velocity(world, body, influence);
    }
}
