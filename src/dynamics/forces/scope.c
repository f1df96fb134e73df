/* Reading the bodies at an instant inside a step. */
#include "dynamics/forces/scope.h"

double instant_time(const Instant *instant)
{
    return instant->world->controls.elapsed + instant->scope.time + instant->ahead;
}

static BodyState state_at(const Instant *instant, BodyIndex body)
{
    BodyState state = scope_body_state(instant->world, instant->scope, body);
    return instant->ahead > 0 ? body_coast(&state, (Acceleration){0}, instant->ahead) : state;
}

Kinematics instant_kinematics(const Instant *instant, BodyIndex body)
{
    BodyState state = state_at(instant, body);
    return (Kinematics){body_origin(instant->world, body, &state), state.angle, state.velocity, state.spin};
}

typedef struct {
    BodyIndex body;
    BodyState state;
} Truth;

struct Pretence {
    World *world;
    LIST(Truth) truths;
};

Pretence *pretence_new(World *world)
{
    Pretence *pretence = g_new0(Pretence, 1);
    pretence->world = world;
    return pretence;
}

void pretence_free(Pretence *pretence)
{
    for (int i = pretence->truths.count; i-- > 0;)
        pretence->world->bodies.items[pretence->truths.items[i].body] = pretence->truths.items[i].state;
    list_free(&pretence->truths);
    g_free(pretence);
}

static void pretend(Pretence *pretence, BodyIndex body, BodyState state)
{
    list_push(&pretence->truths, (Truth){body, pretence->world->bodies.items[body]});
    pretence->world->bodies.items[body] = state;
}

void pretend_at(Pretence *pretence, BodyIndex body, const Instant *instant)
{
    pretend(pretence, body, state_at(instant, body));
}

void pretend_later(Pretence *pretence, BodyIndex body, double time, Vec2 acceleration,
                   double angular_acceleration)
{
    pretend(pretence, body,
            body_coast(&pretence->world->bodies.items[body],
                       (Acceleration){acceleration, angular_acceleration}, time));
}
