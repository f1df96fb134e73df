/* The forces from afar on an island, substep by substep.
 *
 * Under a steady force f and a drag −γ·m·v, a time t changes the velocity by t·s·(f/m − γ·v), with s from
 * drag_share(). So the kick is scaled by s, and the solve takes the mass for m/s. */
#include "dynamics/direct/fields.h"

#include "dynamics/direct/passes.h"
#include "dynamics/forces/forces.h"
#include "dynamics/forces/ledger.h"

/* The squares of radians a substep of any swing or orbit that the fields drive. A body in free flight is
 * cheap to step. In an area or a close pass it may have to keep an orbit's phase for many turns. */
static const double AIMED_IN_ORBIT = 1e-5;
static const double AIMED_IN_FLIGHT = 3e-4;
static const double AIMED_WHEN_HELD = 2e-3;
static const double TOLERATED = 0.02;

/* Drag forgets errors: its rate counts over this many seconds. */
static const double MEMORY = 10;

/* Sizes a second that are too slow to spend work on. */
static const double NEGLIGIBLE_SPEED = 0.01;

/* A body at rest is judged by the speed that its field would give it in this many. */
static const double STARTING_SUBSTEPS = 4;

static const Work KICKING_WORK = 20;
static const Work PASS_WORK = 50;
static const Work SAMPLING_WORK = 200;

static Influence *influence_of(const Island *island, int32_t node)
{
    return &island->world->forces.influences.items[island->system->bodies.items[node]];
}

static ForceScope scope_of(const Island *island, double time)
{
    return (ForceScope){island->system->bodies.items, island->members.count, island->label, time};
}

void fields_gather(Island *island, const Partition *partition)
{
    World *world = island->world;
    island->fields.count = island->passes.count = 0;
    bool steady = true;
    for (int32_t node = 0; world->forces.influences.count > 0 && node < island->members.count; node++) {
        const Influence *influence = influence_of(island, node);
        steady &= !influence->varies && !influence->passes && influence->linear_rate == 0 &&
                  influence->angular_rate == 0 && influence->stream.weight == 0;
    }
    if (steady)
        return;

    list_resize(&island->fields, island->members.count);
    for (int32_t node = 0; node < island->members.count; node++) {
        const Influence *influence = influence_of(island, node);
        island->fields.items[node] = (MemberField){*influence, *influence, influence->forces[SOURCE_MUTUAL]};
    }
    passes_gather(island, partition);
}

static Drag linear_drag(const Influence *influence, const BodyState *body)
{
    Vec2 gained = vec2_sub(body->velocity, influence->sampled.linear);
    return (Drag){
        {vec2_add_scaled(influence->drag.linear, gained, -influence->linear_rate),
         influence->drag.angular - influence->angular_rate * (body->spin - influence->sampled.angular)},
        influence->linear_rate,
        influence->angular_rate};
}

static void kick_with_drag(Island *island, int32_t node, bool before)
{
    BodyIndex index = island->system->bodies.items[node];
    BodyState *body = member_state(island, node);
    const Influence *influence = influence_of(island, node);
    double half = island->substep / 2;
    Vec2 pull = vec2_add(weight_acceleration(island->world, index), influence->field.linear);
    Vec2 start = body->velocity;

    if (before)
        turn_velocity(body, influence, half);
    Drag drag = influence->stream.weight > 0
                    ? stream_drag(island->world, index, pull, half, island->rows.count == 0)
                    : linear_drag(influence, body);
    double linear = drag_share(drag.linear_rate, half);
    double angular = drag_share(drag.angular_rate, half);
    body->velocity = vec2_add_scaled(body->velocity, vec2_add(pull, drag.first.linear), linear * half);
    body->spin += (influence->field.angular + drag.first.angular) * angular * half;
    if (!before)
        turn_velocity(body, influence, half);

    MemberField *field = &island->fields.items[node];
    field->kicked = vec2_add_scaled(vec2_sub(body->velocity, start), pull, -half);
    field->share = linear;
    if (before)
        field->before = *influence;
    const double *own = island->members.items[node].masses.at;
    Triple masses = {{own[0] / linear, own[1] / linear, own[2] / angular}};
    Triple *used = &island->system->masses.items[node];
    island->system->factored &= masses.at[0] == used->at[0] && masses.at[2] == used->at[2];
    *used = masses;
}

void fields_kick(Island *island, bool before)
{
    const Acceleration *accelerations = island->world->forces.accelerations.items;
    double half = island->substep / 2;
    for (int32_t node = 0; node < island->members.count; node++) {
        if (island->fields.count > 0) {
            kick_with_drag(island, node, before);
            continue;
        }
        BodyState *body = member_state(island, node);
        const Acceleration *acceleration = &accelerations[island->system->bodies.items[node]];
        body->velocity = vec2_add_scaled(body->velocity, acceleration->linear, half);
        body->spin += acceleration->angular * half;
    }
    island->system->work += KICKING_WORK * island->fields.count;
}

/* The move's velocity is that of the substep's middle. A force that took it for the end's would lag, and act
 * as more mass. */
static void foresee_velocity(const Island *island, int32_t node)
{
    BodyState *body = member_state(island, node);
    const BodyState *before = &island->members.items[node].before;
    island->fields.items[node].moved = (Velocity){body->velocity, body->spin};
    body->velocity = vec2_add(body->velocity, vec2_sub(body->velocity, before->velocity));
    body->spin += body->spin - before->spin;
}

static void sample(Island *island, double time)
{
    World *world = island->world;
    bool varies = false;
    for (int32_t node = 0; node < island->members.count; node++)
        varies |= island->fields.items[node].first.varies;
    for (int32_t node = 0; varies && node < island->members.count; node++)
        foresee_velocity(island, node);
    forces_sample_scope(world, scope_of(island, time), varies);
    for (int32_t node = 0; varies && node < island->members.count; node++) {
        member_state(island, node)->velocity = island->fields.items[node].moved.linear;
        member_state(island, node)->spin = island->fields.items[node].moved.angular;
    }
    for (int32_t node = 0; node < island->members.count; node++)
        forces_add(world, island->system->bodies.items[node], SOURCE_MUTUAL,
                   island->fields.items[node].distant);
    passes_add_forces(island);
    island->system->work +=
        (varies ? SAMPLING_WORK : KICKING_WORK) * island->members.count + PASS_WORK * island->passes.count;
}

/* In a swing or an orbit at ω, a substep changes the acceleration by ω²·h times the velocity. */
void fields_sample(Island *island, SubstepError *error)
{
    if (island->fields.count == 0)
        return;
    double time = island->substep;
    sample(island, island->time + time);
    double changed = 0;
    double moving = 0;
    double dragged = 0;
    bool orbits = island->passes.count > 0;
    for (int32_t node = 0; node < island->members.count; node++) {
        const BodyModel *model = body_model(island->world, island->system->bodies.items[node]);
        const BodyState *body = member_state(island, node);
        const Influence *before = &island->fields.items[node].before;
        const Influence *now = influence_of(island, node);
        double rate_before = before->linear_rate + before->stream.weight * model->inverse_mass;
        double rate = now->linear_rate + now->stream.weight * model->inverse_mass;
        double speed = vec2_length(body->velocity);
        double turn = MAX(fabs(before->turning_rate), fabs(now->turning_rate)) * time;
        double change = time * (vec2_distance(now->field.linear, before->field.linear) +
                                model->reach * fabs(now->field.angular - before->field.angular));
        change += speed * (turn * turn / 4 + time * (fabs(now->turning_rate - before->turning_rate) +
                                                     fabs(rate - rate_before) / (1 + rate * time)));
        orbits |= turn > 0 || !vec2_equal(now->forces[SOURCE_AREA], vec2(0, 0));
        changed += model->mass * change;
        moving += model->mass *
                  (speed + model->reach * fabs(body->spin) + NEGLIGIBLE_SPEED * model->size +
                   vec2_length(now->field.linear) * MIN(STARTING_SUBSTEPS * time, island->world->slice));
        dragged += model->mass * MAX(rate, rate_before);
    }
    double phase = changed / moving;
    double in_flight = orbits ? AIMED_IN_ORBIT : AIMED_IN_FLIGHT;
    double aim = island->rows.count > 0
                     ? AIMED_WHEN_HELD
                     : MIN(in_flight * (1 + MEMORY * dragged / island->system->mass), AIMED_WHEN_HELD);
    substep_error_worsen(error, phase / aim, phase / TOLERATED);
}

double fields_horizon(const Island *island)
{
    double rate = 0;
    for (int32_t node = 0; island->locating && node < island->fields.count; node++)
        rate = MAX(rate, influence_of(island, node)->edge_rate);
    return rate > 0 ? 1 / rate : INFINITY;
}

void fields_judge_unstepped(const World *world, const Partition *partition, const IslandSummary *summary,
                            Accuracy *accuracy)
{
    double phase = passes_phase(world, partition, summary->label);
    for (int i = 0; summary->varies && i < summary->body_count; i++) {
        double turn = world->forces.influences.items[summary->bodies[i]].turning_rate * world->slice;
        phase = MAX(phase, turn * turn / 4);
    }
    accuracy_worsen(accuracy, SHORTFALL_TOO_QUICK, phase / TOLERATED);
}

void fields_undo(Island *island)
{
    for (int32_t node = 0; node < island->fields.count; node++)
        *influence_of(island, node) = island->fields.items[node].before;
}

void fields_account(Island *island, bool before)
{
    double half = island->substep / 2;
    for (int32_t node = 0; node < island->fields.count; node++) {
        MemberField *field = &island->fields.items[node];
        const Influence *influence = before ? &field->before : influence_of(island, node);
        const double *change = island->system->changes.items[node].at;
        for (ForceSource source = 0; source < SOURCE_COUNT; source++)
            field->impulses[source] =
                vec2_add_scaled(field->impulses[source], influence->forces[source], half);
        Vec2 dragged = vec2_add_scaled(field->kicked, vec2(change[0], change[1]), 1 - 1 / field->share);
        field->dragged = vec2_add(field->dragged, dragged);
        field->in_area |= influence->in_area;
    }
}

void fields_use_true_masses(Island *island)
{
    for (int32_t node = 0; node < island->fields.count; node++)
        island->system->masses.items[node] = island->members.items[node].masses;
}

void fields_commit(const Island *island)
{
    World *world = island->world;
    for (int32_t node = 0; node < island->fields.count; node++) {
        const MemberField *field = &island->fields.items[node];
        BodyIndex body = island->system->bodies.items[node];
        for (ForceSource source = 0; source < SOURCE_COUNT; source++)
            forces_record(world, body, source, field->impulses[source]);
        forces_record_drag(world, body, field->dragged, field->in_area);
        influence_of(island, node)->stepped = true;
    }
}

void fields_abandon(const Island *island)
{
    for (int32_t node = 0; node < island->fields.count; node++)
        *influence_of(island, node) = island->fields.items[node].first;
}
