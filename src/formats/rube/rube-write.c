/* Exports the world, bodies and particles of a scene as R.U.B.E. JSON. */
#include "config.h"

#include "formats/rube/rube-writer.h"

#include <float.h>
#include <glib/gi18n-lib.h>

static json_t *start_body(RubeWriter *writer, const Object *object, RubeBodyType type)
{
    const Kinematics *start = object_start(object);
    RubeMass mass = rube_mass_of(object);
    json_t *json = rube_start_item(writer, object);
    rube_put_number(json, "type", type);
    rube_put_vector(json, "position", start->position);
    rube_put_number(json, "angle", start->angle);
    /* The loader adds ω × centre to the velocity that it reads. */
    double spin = type == RUBE_KINEMATIC || mass.inertia > 0 ? start->angular_velocity : 0;
    Vec2 arm = rotation_apply(rotation_from_angle(start->angle), mass.center);
    rube_put_vector(json, "linearVelocity",
                    type == RUBE_STATIC ? vec2(0, 0)
                                        : vec2_add_scaled(start->velocity, vec2_left(arm), -spin));
    rube_put_number(json, "angularVelocity", spin);
    rube_put_flag(json, "awake", true);
    if (type == RUBE_DYNAMIC) {
        rube_put_flag(json, "fixedRotation", mass.inertia == 0);
        rube_put_number(json, "massData-mass", mass.mass);
        rube_put_vector(json, "massData-center", mass.center);
        rube_put_number(json, "massData-I", mass.inertia + mass.mass * vec2_length_squared(mass.center));
    }
    return json;
}

static json_t *body_to_json(RubeWriter *writer, const Object *object)
{
    static const RubeBodyType types[] = {
        [MOTION_DYNAMIC] = RUBE_DYNAMIC, [MOTION_STATIC] = RUBE_STATIC, [MOTION_KINEMATIC] = RUBE_KINEMATIC};
    const Body *body = &object->body;
    json_t *json = start_body(writer, object, types[body->parameters.motion]), *fixtures = json_array();
    rube_put_number(json, "linearDamping", body->parameters.linear_damping);
    rube_put_number(json, "angularDamping", body->parameters.angular_damping);
    rube_put_number(json, "gravityScale", body->parameters.gravity_scale);
    rube_put_flag(json, "active", body->enabled);
    for (int i = 0; i < body->shape_count; i++)
        rube_add_fixtures(writer, fixtures, object, i, &body->shapes[i]);
    json_object_set_new(json, "fixture", fixtures);
    return json;
}

static json_t *particle_to_json(RubeWriter *writer, const Object *object)
{
    const ParticleParameters *particle = &object->particle.parameters;
    json_t *json = start_body(writer, object, particle->pinned ? RUBE_STATIC : RUBE_DYNAMIC),
           *fixtures = json_array();
    rube_put_number(json, "linearDamping", particle->linear_damping);
    rube_put_number(json, "gravityScale", particle->gravity_scale);

    BodyShape disc = {
        {.kind = SHAPE_CIRCLE, .radius = particle->radius}, particle->material, particle->filter};
    disc.material.density = particle->mass / (G_PI * particle->radius * particle->radius);
    if (!particle->collides)
        disc.filter = (Filter){.category = disc.filter.category};
    rube_add_fixtures(writer, fixtures, object, 0, &disc);
    json_object_set_new(json, "fixture", fixtures);
    return json;
}

static json_t *world_to_json(RubeWriter *writer)
{
    enum {
        VELOCITY_ITERATIONS = 8,
        POSITION_ITERATIONS = 3
    };
    const Object *world = scene_world(writer->scene);
    json_t *json = rube_start_item(writer, world);
    rube_put_vector(json, "gravity", world->world.gravity);
    rube_put_flag(json, "allowSleep", world->world.sleep);
    rube_put_flag(json, "autoClearForces", true);
    rube_put_flag(json, "warmStarting", true);
    rube_put_flag(json, "continuousPhysics", true);
    rube_put_number(json, "stepsPerSecond", world->world.rate);
    rube_put_number(json, "velocityIterations", VELOCITY_ITERATIONS);
    rube_put_number(json, "positionIterations", POSITION_ITERATIONS);
    rube_lose(writer, world, 0, (const char *[]){"time_scale", "gravitation", "coulomb", NULL});
    return json;
}

/* Joints and images name bodies by number, and so come later. */
static void write_if_body(RubeWriter *writer, const Object *object)
{
    switch (object->class) {
    case OBJECT_BODY:
        json_array_append_new(writer->bodies, body_to_json(writer, object));
        break;
    case OBJECT_PARTICLE:
        json_array_append_new(writer->bodies, particle_to_json(writer, object));
        break;
    case OBJECT_WORLD:
    case OBJECT_JOINT:
    case OBJECT_IMAGE:
        break;
    case OBJECT_AREA:
    case OBJECT_GAS:
    case OBJECT_CONTROL:
    case OBJECT_NOTE:
    case OBJECT_PLOT:
    case OBJECT_METER:
    case OBJECT_DIAL:
    case OBJECT_TRACER:
    case OBJECT_RULER:
    case OBJECT_PROTRACTOR:
        losses_add(writer->losses, object->id, _("It is left out: the format has no objects of type “%s”."),
                   object_type(object));
        break;
    }
}

static void write_bodies(RubeWriter *writer)
{
    for (int i = 0; i < scene_count(writer->scene); i++) {
        const Object *object = scene_object(writer->scene, i);
        writer->numbers[i] = object_start(object) ? (int)json_array_size(writer->bodies) : -1;
        write_if_body(writer, object);
    }
}

static bool has_clamped_number(json_t *json)
{
    const char *key;
    json_t *member;
    json_object_foreach (json, key, member)
        if (has_clamped_number(member))
            return true;
    for (size_t i = 0; i < json_array_size(json); i++)
        if (has_clamped_number(json_array_get(json, i)))
            return true;
    return fabs(json_number_value(json)) == FLT_MAX;
}

char *rube_write(const Scene *authored, GStrvBuilder *warnings)
{
    g_autoptr(Losses) losses = losses_new();
    g_autoptr(Scene) scene = rube_center_origins(authored, losses);
    g_autofree int *numbers = g_new(int, scene_count(scene));
    RubeWriter writer = {scene, losses, json_array(), json_array(), numbers, -1};
    g_autoptr(json_t) root = world_to_json(&writer);
    json_t *images = json_array();
    json_object_update_new(
        root, json_pack("{so so so}", "body", writer.bodies, "joint", writer.joints, "image", images));

    write_bodies(&writer);
    rube_write_joints(&writer);
    rube_write_images(&writer, images);
    if (has_clamped_number(root))
        losses_add(losses, WORLD_ID, _("Numbers beyond 3.4e38 are clamped: Box2D holds no larger."));
    losses_list(losses, NULL, warnings);
    return json_text_indented(root);
}
