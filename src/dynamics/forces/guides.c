/* A guided body takes each slice along the parabola through where it is, where it should be halfway, and
 * where it should end. A straight line would change its velocity in jumps, and shake its riders off. */
#include "dynamics/forces/guides.h"

#include "dynamics/forces/scope.h"
#include "dynamics/state/bodies.h"

/* A change of velocity that moves it by less than this share of its size in a slice meets nothing new. */
static const double SURPRISE = 0.01;

static Guidance guidance_at(World *world, BodyIndex body, double ahead)
{
    Instant instant = {world, {.island = NO_ISLAND}, ahead};
    return world->controls.varying->guide(world->controls.varying, body, &instant);
}

/* Of the centre, and the angle. */
static void find_place(const World *world, BodyIndex body, const Guidance *guidance, double ahead,
                       double *place)
{
    const BodyState *state = &world->bodies.items[body];
    place[2] = guidance->place[2].given ? guidance->place[2].value : state->angle + state->spin * ahead;
    Vec2 lever = rotation_apply(rotation_from_angle(place[2]), body_detail(world->blueprint, body)->pivot);
    place[0] = guidance->place[0].value + lever.x;
    place[1] = guidance->place[1].value + lever.y;
}

static bool aim(World *world, BodyIndex body, Acceleration *bend)
{
    double slice = world->slice;
    BodyState *state = &world->bodies.items[body];
    Guidance middle = guidance_at(world, body, slice / 2);
    Guidance end = guidance_at(world, body, slice);
    const double start[] = {state->center.x, state->center.y, state->angle};
    double halfway[3];
    double last[3];
    find_place(world, body, &middle, slice / 2, halfway);
    find_place(world, body, &end, slice, last);

    /* A parabola through a corner would end far too fast. */
    bool at_corner = end.leg != 0 && guidance_at(world, body, 0).leg != end.leg;
    double speed[] = {state->velocity.x, state->velocity.y, state->spin};
    double change[3] = {0};
    for (int k = 0; k < 3; k++) {
        if (middle.place[k].given && end.place[k].given) {
            change[k] =
                at_corner && k < 2 ? 0 : 4 * ((last[k] - halfway[k]) - (halfway[k] - start[k])) / slice;
            speed[k] = (last[k] - start[k]) / slice - change[k] / 2;
        } else if (middle.speed[k].given && end.speed[k].given) {
            change[k] = 2 * (end.speed[k].value - middle.speed[k].value);
            speed[k] = end.speed[k].value - change[k];
        }
    }
    /* One that starts with no speed at all would be taken to be asleep. */
    if (speed[0] == 0 && speed[1] == 0 && speed[2] == 0) {
        for (int k = 0; k < 3; k++) {
            speed[k] = change[k] / 2;
            change[k] = 0;
        }
    }
    *bend = (Acceleration){vec2(change[0] / slice, change[1] / slice), change[2] / slice};

    const BodyModel *model = body_model(world, body);
    Vec2 velocity = {speed[0], speed[1]};
    double jump = vec2_distance(velocity, state->velocity) + fabs(speed[2] - state->spin) * model->reach;
    bool was_awake = body_is_awake(world, body);
    state->velocity = velocity;
    state->spin = speed[2];
    if (jump * slice <= SURPRISE * model->size && was_awake == body_is_awake(world, body))
        return false;
    body_set_velocity(world, body, velocity, speed[2]);
    return true;
}

bool guides_aim(World *world)
{
    const Varying *varying = world->controls.varying;
    list_resize(&world->controls.bends, varying != NULL ? varying->guided_count : 0);
    bool surprised = false;
    for (int i = 0; varying != NULL && i < varying->guided_count; i++)
        surprised |= aim(world, varying->guided[i], &world->controls.bends.items[i]);
    return surprised;
}

void guides_bend(World *world)
{
    for (int i = 0; i < world->controls.bends.count; i++)
        world->forces.accelerations.items[world->controls.varying->guided[i]] =
            world->controls.bends.items[i];
}
