/* Reading the bodies at an instant inside a step. */
#include "dynamics/forces/scope.h"

double instant_time(const Instant *instant)
{
    return instant->world->controls.elapsed + instant->scope.time + instant->ahead;
}

Kinematics instant_kinematics(const Instant *instant, BodyIndex body)
{
    BodyState state = scope_body_state(instant->world, instant->scope, body);
    if (instant->ahead > 0)
        state = body_coast(&state, (Acceleration){0}, instant->ahead);
    return (Kinematics){body_origin(instant->world, body, &state), state.angle, state.velocity, state.spin};
}
