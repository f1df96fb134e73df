/* Exports the world, bodies, particles and images of a scene as R.U.B.E. JSON. */
#include "config.h"

#include "formats/rube/rube-writer.h"

#include <float.h>
#include <glib/gi18n-lib.h>

static json_t *number_to_json(double number)
{
    return json_from_number(CLAMP(number, -FLT_MAX, FLT_MAX) + 0.0);
}

void rube_put_number(json_t *json, const char *key, double number)
{
    json_object_set_new(json, key, number_to_json(number));
}

void rube_put_vector(json_t *json, const char *key, Vec2 vector)
{
    json_object_set_new(json, key,
                        json_pack("{so so}", "x", number_to_json(vector.x), "y", number_to_json(vector.y)));
}

void rube_put_flag(json_t *json, const char *key, bool flag)
{
    json_object_set_new(json, key, json_boolean(flag));
}

static bool is_list_of_numbers(const json_t *json, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!json_is_number(json_array_get(json, i)))
            return false;
    return json_array_size(json) == count;
}

static json_t *custom_property(const char *name, json_t *value)
{
    json_t *property = json_pack("{ss}", "name", name);
    if (json_is_integer(value) && fabs(json_number_value(value)) <= INT32_MAX) {
        json_object_set(property, "int", value);
    } else if (json_is_number(value) || json_is_boolean(value) || json_is_string(value)) {
        json_object_set(property,
                        json_is_number(value)   ? "float"
                        : json_is_string(value) ? "string"
                                                : "bool",
                        value);
    } else if (is_list_of_numbers(value, 2)) {
        rube_put_vector(
            property, "vec2",
            vec2(json_number_value(json_array_get(value, 0)), json_number_value(json_array_get(value, 1))));
    } else if (is_list_of_numbers(value, 4)) {
        json_object_set(property, "color", value);
    } else {
        g_autofree char *text = json_text_line(value);
        json_object_set_new(property, "string", json_string(text));
    }
    return property;
}

static void put_custom(json_t *item, json_t *custom)
{
    g_autoptr(json_t) list = json_array();
    if (custom && !json_is_object(custom))
        json_array_append_new(list, custom_property("custom", custom));
    const char *key;
    json_t *value;
    json_object_foreach (custom, key, value) {
        if (g_str_equal(key, RUBE_NAME_KEY) && json_is_string(value))
            json_object_set(item, "name", value);
        else
            json_array_append_new(list, custom_property(key, value));
    }
    if (json_array_size(list) > 0)
        json_object_set(item, "customProperties", list);
}

json_t *rube_start_item(RubeWriter *writer, const Object *object)
{
    json_t *item = object->class == OBJECT_WORLD ? json_object() : json_pack("{ss}", "name", object->id);
    g_autoptr(json_t) custom = object->custom ? json_text_recall(object->custom) : NULL;
    put_custom(item, custom);
    if (object->color.given)
        losses_add(writer->losses, WORLD_ID, _("Colours are left out."));
    return item;
}

void rube_lose(RubeWriter *writer, const Object *object, int shape, const char *const *keys)
{
    for (; *keys; keys++) {
        const Property *row = property_find(object_properties(object), *keys);
        if (!row && shape < object_shape_count(object))
            row = property_find(object_shape_properties(object, shape), *keys);
        if (row && !property_is_default(row, object, shape))
            losses_add(writer->losses, object->id, _("“%s” is left out: the format has no such value."),
                       *keys);
    }
}

/* A fixture in the making: what all the fixtures that come from one shape share, and where they go. */
typedef struct {
    json_t *common;
    json_t *list;
} Fixtures;

static void add_fixture(const Fixtures *fixtures, const char *kind, json_t *geometry)
{
    json_t *fixture = json_copy(fixtures->common);
    json_object_set_new(fixture, kind, geometry);
    json_array_append_new(fixtures->list, fixture);
}

static void add_circle(const Fixtures *fixtures, Vec2 center, double radius)
{
    json_t *circle = json_object();
    rube_put_vector(circle, "center", center);
    rube_put_number(circle, "radius", radius);
    add_fixture(fixtures, "circle", circle);
}

static json_t *vertices_to_json(const Vec2 *points, int count)
{
    json_t *xs = json_array(), *ys = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(xs, number_to_json(points[i].x));
        json_array_append_new(ys, number_to_json(points[i].y));
    }
    return json_pack("{s{so so}}", "vertices", "x", xs, "y", ys);
}

/* A polygon with too many corners for Box2D becomes a fan of smaller ones. */
static void add_convex(const Fixtures *fixtures, const Vec2 *points, int count)
{
    for (int first = 1; first < count - 1; first += RUBE_POLYGON_POINTS - 2) {
        int rim = MIN(count - first, RUBE_POLYGON_POINTS - 1);
        Vec2 blade[RUBE_POLYGON_POINTS] = {points[0]};
        memcpy(blade + 1, points + first, rim * sizeof(Vec2));
        add_fixture(fixtures, "polygon", vertices_to_json(blade, rim + 1));
    }
}

static void add_round(const Fixtures *fixtures, const Vec2 *centers, int count, double radius)
{
    for (int i = 0; i < count; i++)
        add_circle(fixtures, centers[i], radius);
    if (count < 2)
        return;
    Vec2 side = vec2_scale(vec2_left(vec2_unit_or(vec2_sub(centers[1], centers[0]), vec2(1, 0))), radius);
    Vec2 barrel[] = {vec2_sub(centers[0], side), vec2_sub(centers[1], side), vec2_add(centers[1], side),
                     vec2_add(centers[0], side)};
    add_convex(fixtures, barrel, G_N_ELEMENTS(barrel));
}

static void add_chain(const Fixtures *fixtures, GArray *points, bool closed)
{
    Vec2 first = g_array_index(points, Vec2, 0), last = g_array_index(points, Vec2, points->len - 1);
    if (closed)
        g_array_append_val(points, first);
    json_t *chain = vertices_to_json((const Vec2 *)points->data, points->len);
    if (closed) {
        rube_put_flag(chain, "hasPrevVertex", true);
        rube_put_flag(chain, "hasNextVertex", true);
        rube_put_vector(chain, "prevVertex", last);
        rube_put_vector(chain, "nextVertex", g_array_index(points, Vec2, 1));
    }
    add_fixture(fixtures, "chain", chain);
}

static void add_geometry(const Fixtures *fixtures, const Shape *shape)
{
    g_autoptr(GArray) corners = g_array_new(false, false, sizeof(Vec2));
    if (shape->kind == SHAPE_SURFACE) {
        shape_append_outline(shape, corners);
        add_chain(fixtures, corners, shape->closed && corners->len > 2);
    } else if (shape_rounding(shape) > 0) {
        shape_append_outline(shape, corners);
        add_round(fixtures, (const Vec2 *)corners->data, corners->len, shape_rounding(shape));
    } else {
        g_autoptr(GArray) counts = g_array_new(false, false, sizeof(int));
        shape_append_parts(shape, corners, counts);
        for (guint i = 0, first = 0; i < counts->len; first += g_array_index(counts, int, i++))
            add_convex(fixtures, &g_array_index(corners, Vec2, first), g_array_index(counts, int, i));
    }
}

static void add_shape(RubeWriter *writer, json_t *list, const Object *owner, int index,
                      const BodyShape *shape)
{
    g_autoptr(json_t) common = json_object();
    const char *extra = owner->class == OBJECT_BODY ? object_shape_extra(owner, index) : NULL;
    g_autoptr(json_t) kept = extra ? json_text_recall(extra) : NULL;
    put_custom(common, json_object_get(kept, "custom"));
    rube_put_number(common, "density", shape->material.density);
    rube_put_number(common, "friction", shape->material.kinetic_friction);
    rube_put_number(common, "restitution", shape->material.restitution);
    rube_put_flag(common, "sensor", shape->sensor);
    rube_put_number(common, "filter-categoryBits", shape->filter.category & RUBE_FILTER_BITS);
    rube_put_number(common, "filter-maskBits", shape->filter.mask & RUBE_FILTER_BITS);
    rube_put_number(common, "filter-groupIndex", CLAMP(shape->filter.group, INT16_MIN, INT16_MAX));
    add_geometry(&(Fixtures){common, list}, &shape->shape);

    rube_lose(writer, owner, index,
              (const char *[]){"static_friction", "tangential_restitution", "charge", NULL});
    if (shape->filter.category > RUBE_FILTER_BITS || ABS(shape->filter.group) > INT16_MAX)
        losses_add(writer->losses, owner->id, _("Its collision filter is cut to 16 bits."));
    if (shape->shape.kind == SHAPE_SURFACE && !shape->shape.two_sided)
        losses_add(writer->losses, owner->id, _("Its one-sided surface becomes two-sided."));
}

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
        add_shape(writer, fixtures, object, i, &body->shapes[i]);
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
    add_shape(writer, fixtures, object, 0, &disc);
    json_object_set_new(json, "fixture", fixtures);
    return json;
}

int rube_body_number(RubeWriter *writer, const char *id)
{
    if (id)
        return writer->numbers[scene_index_of(writer->scene, id)];
    if (writer->ground < 0) {
        writer->ground = json_array_size(writer->bodies);
        json_array_append_new(writer->bodies, json_pack("{ss si}", "name", "ground", "type", RUBE_STATIC));
    }
    return writer->ground;
}

static json_t *image_to_json(RubeWriter *writer, const Object *object, int order)
{
    const Image *image = &object->image;
    json_t *json = rube_start_item(writer, object);
    json_object_set_new(json, "file", json_string(image->file));
    rube_put_number(json, "body", image->follows ? rube_body_number(writer, image->follows) : -1);
    rube_put_vector(json, "center", image->position);
    rube_put_number(json, "angle", image->angle);
    rube_put_number(json, "scale", image->height);
    rube_put_number(json, "aspectScale", image->aspect);
    rube_put_number(json, "opacity", image->opacity);
    rube_put_flag(json, "flip", image->flip);
    rube_put_number(json, "renderOrder", order);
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

static void write_bodies(RubeWriter *writer)
{
    for (int i = 0; i < scene_count(writer->scene); i++) {
        const Object *object = scene_object(writer->scene, i);
        writer->numbers[i] = object_start(object) ? (int)json_array_size(writer->bodies) : -1;
        if (object->class == OBJECT_BODY)
            json_array_append_new(writer->bodies, body_to_json(writer, object));
        else if (object->class == OBJECT_PARTICLE)
            json_array_append_new(writer->bodies, particle_to_json(writer, object));
        else if (object->class != OBJECT_JOINT && object->class != OBJECT_IMAGE)
            losses_add(writer->losses, object->id,
                       _("It is left out: the format has no objects of type “%s”."), object_type(object));
    }
}

char *rube_write(const Scene *scene, GStrvBuilder *warnings)
{
    g_autoptr(Losses) losses = losses_new();
    g_autofree int *numbers = g_new(int, scene_count(scene));
    RubeWriter writer = {scene, losses, json_array(), json_array(), numbers, -1};
    g_autoptr(json_t) root = world_to_json(&writer);
    json_t *images = json_array();
    json_object_update_new(
        root, json_pack("{so so so}", "body", writer.bodies, "joint", writer.joints, "image", images));

    write_bodies(&writer);
    rube_write_joints(&writer);
    for (int i = 0; i < scene_count(scene); i++)
        if (scene_object(scene, i)->class == OBJECT_IMAGE)
            json_array_append_new(images,
                                  image_to_json(&writer, scene_object(scene, i), json_array_size(images)));
    losses_list(losses, NULL, warnings);
    return json_text_indented(root);
}
