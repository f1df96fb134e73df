/* Following the lift on light, thin bodies through a slice.
 *
 * Water is a spring of which a body's thickness is the whole travel. Held for a slice, the lift on a sheet a
 * hundred times lighter than water would throw it out at 16 m/s. So the areas are sampled again in every
 * substep. Each kick repeats the last, and only the change has to be added. */
#include "dynamics/forces/areas.h"
#include "dynamics/forces/forces.h"
#include "dynamics/forces/ledger.h"
#include "dynamics/iterative/odd-rows.h"

/* In radians a slice. Velocity Verlet follows anything slower. */
static const double QUICK_BOBBING = 0.4;

double float_bobbing_rate(const World *world, BodyIndex body)
{
    bool ours = !world->effort.direct || world->solver.records.items[body].last_method == METHOD_ITERATIVE;
    if (!ours || world->forces.influences.items[body].turning_rate != 0)
        return 0;
    return areas_bobbing_rate(world, body, QUICK_BOBBING / world->slice);
}

/* Damping and areas as they are now, and all else as it was. */
static const Influence *sample(World *world, const Float *body)
{
    ForceScope scope = {&body->index, 1, NO_ISLAND};
    forces_sample_scope(world, scope, false);
    areas_add_forces(world, scope);
    Influence *influence = &world->forces.influences.items[body->index];
    for (ForceSource source = 0; source < SOURCE_COUNT; source++)
        if (source != SOURCE_AREA)
            forces_add(world, body->index, source, body->held_forces[source]);
    influence->field.angular += body->held_turning;
    influence->stepped = true;
    return influence;
}

void floats_prepare(World *world)
{
    IterativeSolver *solver = world->solver.iterative;
    const Grouping *grouping = &solver->grouping;
    solver->floats.count = 0;
    for (int i = 0; i < grouping->bobbers.count; i++) {
        BodyIndex index = grouping->bobbers.items[i].body;
        if (solver->slot_of.items[index] == 0)
            continue;
        Influence first = world->forces.influences.items[index];
        Float body = {index};
        memcpy(body.held_forces, first.forces, sizeof body.held_forces);
        body.held_turning = first.field.angular - sample(world, &body)->field.angular;
        list_push(&solver->floats, body);
        /* Its drag is sampled in every substep, so the sweeps take its true mass. */
        slot_of(world, index)->velocity[3] = (float)body_model(world, index)->inverse_mass;
        solver->earlier.items[solver->slot_of.items[index]][3] = slot_of(world, index)->velocity[3];
        slot_of(world, index)->shift[3] = (float)body_model(world, index)->inverse_inertia;
    }
}

void floats_kick(World *world)
{
    IterativeSolver *solver = world->solver.iterative;
    double time = solver->substep;
    for (Float *body = solver->floats.items; body < solver->floats.items + solver->floats.count; body++) {
        slot_pose_body(world, body->index);
        Quad velocity = solver->earlier.items[solver->slot_of.items[body->index]];
        world->bodies.items[body->index].velocity = vec2(velocity[0], velocity[1]);
        world->bodies.items[body->index].spin = velocity[2];

        const Influence *influence = sample(world, body);
        Vec2 drag = vec2_scale(influence->drag.linear, drag_share(influence->linear_rate, time));
        Acceleration now = {
            vec2_add(vec2_add(weight_acceleration(world, body->index), influence->field.linear), drag),
            influence->field.angular + influence->drag.angular * drag_share(influence->angular_rate, time)};
        if (body_is_in_stream(world, body->index)) {
            Acceleration pull = {vec2_add(weight_acceleration(world, body->index), influence->field.linear),
                                 influence->field.angular};
            now =
                drag_mean_acceleration(stream_drag(world, body->index, pull.linear, time, false), pull, time);
            drag = vec2_sub(now.linear, pull.linear);
        }
        if (kick_is_fresh(solver->substeps_done))
            body->kick = world->forces.accelerations.items[body->index];
        Vec2 change = vec2_sub(now.linear, body->kick.linear);
        slot_of(world, body->index)->velocity +=
            (Quad){(float)change.x, (float)change.y, (float)(now.angular - body->kick.angular), 0} *
            solver->substep;
        body->kick = now;
        body->dragged = vec2_add_scaled(body->dragged, drag, time);
        body->in_area |= influence->in_area;
        forces_record_field(world, body->index, time);
    }
}

void floats_finish(World *world)
{
    const IterativeSolver *solver = world->solver.iterative;
    for (const Float *body = solver->floats.items; body < solver->floats.items + solver->floats.count;
         body++) {
        if (!world->solver.solved.items[body->index])
            world->bodies.items[body->index] =
                body_coast(&world->solver.starts.items[body->index], body->kick, world->slice);
        forces_record_drag(world, body->index, body->dragged, body->in_area);
        sample(world, body);
    }
}
