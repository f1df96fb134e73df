/* Imports the bodies, forces and joints of a KDE Step file. */
#include "config.h"

#include "formats/step/step.h"
#include "scene/limits.h"
#include "scene/poses.h"

#include <glib/gi18n-lib.h>

#define ORIGIN ((Vec2){0, 0})

/* Stands in for an endless mass or inertia that nonetheless has to move. */
#define HEAVY 1e12

/* Metres to a pixel at Step's usual zoom. */
#define USUAL_PIXEL 0.01

static bool is_particle(const Item *item)
{
    return item_is(item, "Particle") || item_is(item, "ChargedParticle") || item_is(item, "GasParticle") ||
           item_is(item, "SoftBodyParticle");
}

static bool is_rigid(const Item *item)
{
    return item_is(item, "Disk") || item_is(item, "Box") || item_is(item, "Polygon") ||
           item_is(item, "BasePolygon");
}

static void copy_number(const Item *item, const char *field, double absent, Object *object, const char *key)
{
    import_number(&item->reader->import, object, key, item_number(item, field, absent));
}

static void copy_vector(const Item *item, const char *field, Object *object, const char *key)
{
    import_vector(&item->reader->import, object, key, item_vector(item, field, ORIGIN));
}

/* Step's collisions are elastic and without friction. */
static void make_ideal(Material *material)
{
    material->kinetic_friction = 0;
    material->restitution = 1;
}

/* People write "inf", or 1e100, for what nothing can move. */
static bool is_endless(const Item *item, const char *field)
{
    return item_number(item, field, 1) > MAX_QUANTITY;
}

/* Returns what forces on it must be multiplied by to give the same acceleration. */
static double read_mass(const Item *item, Object *object, const char *key, bool locked)
{
    if (!is_endless(item, key))
        copy_number(item, key, 1, object, key);
    if (!is_endless(item, key) || locked)
        return 1;
    import_number(&item->reader->import, object, key, HEAVY);
    losses_add(item->reader->import.losses, object->id,
               _("Its endless “%s” is approximated by 1e12, and its motors are scaled to match."), key);
    return HEAVY / item_number(item, key, 1);
}

static bool is_still(const Item *item)
{
    return !item->pushed && vec2_equal(item_vector(item, "velocity", ORIGIN), ORIGIN);
}

static void read_particle(Item *item)
{
    enum {
        RADIUS_IN_PIXELS = 3,
        APART = -1
    };
    Object *object = item_new_object(item, "particle");
    ParticleParameters *particle = &object->particle.parameters;
    copy_vector(item, "position", object, "position");
    copy_vector(item, "velocity", object, "velocity");
    copy_number(item, "charge", 0, object, "charge");
    particle->pinned = is_endless(item, "mass") && is_still(item);
    item->force_scale = read_mass(item, object, "mass", particle->pinned);
    import_number(&item->reader->import, object, "radius", RADIUS_IN_PIXELS * item->reader->pixel);
    make_ideal(&particle->material);
    particle->filter.group = APART; /* Step's particles pass through one another */
    item->id = import_add(&item->reader->import, object);
}

static void read_shape(const Item *item, Object *body)
{
    g_autoptr(Object) part = object_new("body", body->id);
    if (item_is(item, "Disk"))
        object_add_shape(part, SHAPE_CIRCLE)->shape.radius = fabs(item_number(item, "radius", 0.5));
    else if (item_is(item, "Box")) {
        Vec2 size = item_vector(item, "size", vec2(1, 1));
        object_add_shape(part, SHAPE_BOX)->shape.size = vec2(fabs(size.x), fabs(size.y));
    } else
        object_add_shape(part, SHAPE_POLYGON)->shape.points = item_points(item, "vertexes");
    make_ideal(&part->body.shapes[0].material);
    import_shapes(&item->reader->import, body, part);
}

static void read_rigid(Item *item)
{
    Object *object = item_new_object(item, "body");
    BodyParameters *body = &object->body.parameters;
    copy_vector(item, "position", object, "position");
    copy_number(item, "angle", 0, object, "angle");
    copy_vector(item, "velocity", object, "velocity");
    copy_number(item, "angularVelocity", 0, object, "angular_velocity");
    read_shape(item, object);
    /* The origin is the centre of mass, whatever the outline. */
    if (!item_is(item, "Disk") && !item_is(item, "Box"))
        body->center_of_mass.given = true;

    bool unturned = !item->turned && object->body.start.angular_velocity == 0;
    if (is_endless(item, "mass") && is_endless(item, "inertia") && !item->pushed && !item->turned) {
        body->motion = is_still(item) && unturned && !item->controlled[0] ? MOTION_STATIC : MOTION_KINEMATIC;
    } else {
        body->lock_position = is_endless(item, "mass") && is_still(item);
        body->lock_rotation = is_endless(item, "inertia") && unturned;
        item->force_scale = read_mass(item, object, "mass", body->lock_position);
        item->torque_scale = read_mass(item, object, "inertia", body->lock_rotation);
    }
    item->id = import_add(&item->reader->import, object);
}

/* The body or particle that a field names, or NULL. */
static const Item *linked_body(const Item *item, const char *field)
{
    const Item *body = item_link(item, field);
    return (is_particle(body) || is_rigid(body)) && body->id ? body : NULL;
}

static const Item *require_body(const Item *item, const char *field)
{
    const Item *body = linked_body(item, field);
    if (!body)
        item_lose(item, _("It is dropped: it is attached to nothing."));
    return body;
}

/* A spring, stick or rope. An end without a body is fixed to the world, and must be the first. */
static Object *start_cord(const Item *item, const char *type)
{
    bool swapped = !linked_body(item, "body2");
    const Item *a = linked_body(item, swapped ? "body2" : "body1"),
               *b = require_body(item, swapped ? "body1" : "body2");
    if (!b)
        return NULL;
    Object *object = item_new_object(item, type);
    object->joint.a = a ? g_strdup(a->id) : NULL;
    object->joint.b = g_strdup(b->id);
    object->joint.parameters.collide = true;
    copy_vector(item, "localPosition1", object, swapped ? "anchor_b" : "anchor_a");
    copy_vector(item, "localPosition2", object, swapped ? "anchor_a" : "anchor_b");
    return object;
}

static void read_spring(Item *item)
{
    Object *spring = start_cord(item, "spring");
    if (!spring)
        return;
    copy_number(item, "restLength", 0, spring, "length");
    copy_number(item, "stiffness", 1, spring, "constant");
    copy_number(item, "damping", 0, spring, "damping");
    item->id = import_add(&item->reader->import, spring);
}

static void read_stick(Item *item)
{
    bool hinge = item_number(item, "restLength", 1) == 0 && !is_particle(item_link(item, "body1")) &&
                 !is_particle(item_link(item, "body2"));
    Object *stick = start_cord(item, hinge ? "hinge" : item_is(item, "Rope") ? "rope" : "rod");
    if (!stick)
        return;
    if (!hinge)
        copy_number(item, "restLength", 1, stick, "length");
    item->id = import_add(&item->reader->import, stick);
}

static void read_anchor(Item *item)
{
    const Item *body = require_body(item, "body");
    if (!body)
        return;
    Object *object = scene_alter(item->reader->import.scene, body->id);
    Vec2 position = item_vector(item, "position", object_start(object)->position);
    import_vector(&item->reader->import, object, "position", position);
    import_vector(&item->reader->import, object, "velocity", ORIGIN);
    if (is_particle(body)) {
        object->particle.parameters.pinned = true;
        return;
    }
    copy_number(item, "angle", object->body.start.angle, object, "angle");
    object->body.start.angular_velocity = 0;
    object->body.parameters.motion = MOTION_STATIC;
}

/* A pin on a particle holds it at the length of its local position. */
static void read_pin(Item *item)
{
    const Item *body = require_body(item, "body");
    if (!body)
        return;
    double reach = vec2_length(item_vector(item, "localPosition", ORIGIN));
    if (is_particle(body) && reach == 0) {
        read_anchor(item);
        return;
    }
    Object *pin = item_new_object(item, is_particle(body) ? "rod" : "hinge");
    pin->joint.b = g_strdup(body->id);
    copy_vector(item, "position", pin, "anchor_a");
    if (is_particle(body))
        import_number(&item->reader->import, pin, "length", reach);
    else
        copy_vector(item, "localPosition", pin, "anchor_b");
    item->id = import_add(&item->reader->import, pin);
}

static Object *start_thruster(const Item *item, const Item *body)
{
    Object *thruster = item_new_object(item, "thruster");
    g_strfreev(thruster->control.targets);
    thruster->control.targets = g_strdupv((char *[]){(char *)body->id, NULL});
    return thruster;
}

static const char *add_push(const Item *item, const Item *body, Vec2 direction, double force)
{
    Import *import = &item->reader->import;
    Object *thruster = start_thruster(item, body);
    /* Step stores the force in the world's axes, and turns it with the body from there on. */
    bool turns = is_rigid(body) && item_flag(item, "rigidlyFixed", false);
    if (turns)
        direction = rotation_unapply(scene_pose_of(import->scene, body->id).rotation, direction);
    thruster->control.parameters.body_frame = turns;
    import_vector(import, thruster, "direction", direction);
    import_number(import, thruster, "force", force * body->force_scale);
    if (is_rigid(body))
        copy_vector(item, "localPosition", thruster, "anchor");
    return import_add(import, thruster);
}

/* A controller sets one component of the force, which then needs a thruster of its own. */
static void read_linear_motor(Item *item)
{
    const Item *body = require_body(item, "body");
    if (!body)
        return;
    Vec2 force = item_vector(item, "forceValue", ORIGIN);
    item->force_scale = body->force_scale;
    if (!item->controlled[0] && !item->controlled[1]) {
        item->id = add_push(item, body, vec2_unit_or(force, vec2(1, 0)), vec2_length(force));
        return;
    }
    if (item->controlled[0] || force.x != 0)
        item->id = item->axis_ids[0] = add_push(item, body, vec2(1, 0), force.x);
    if (item->controlled[1] || force.y != 0)
        item->id = item->axis_ids[1] = add_push(item, body, vec2(0, 1), force.y);
}

static void read_circular_motor(Item *item)
{
    const Item *body = require_body(item, "body");
    if (!body)
        return;
    Object *thruster = start_thruster(item, body);
    item->force_scale = body->torque_scale;
    import_number(&item->reader->import, thruster, "torque",
                  item_number(item, "torqueValue", 0) * item->force_scale);
    item->id = import_add(&item->reader->import, thruster);
}

static Object *alter_world(const Item *item)
{
    return scene_alter(item->reader->import.scene, WORLD_ID);
}

static void read_weight(Item *item)
{
    Object *world = alter_world(item);
    import_number(&item->reader->import, world, "gravity.y",
                  world->world.gravity.y - item_number(item, "weightConst", 9.80665));
}

static bool has_rigid_bodies(const StepReader *reader)
{
    for (guint i = 0; i < reader->items->len; i++)
        if (is_rigid(reader->items->pdata[i]))
            return true;
    return false;
}

static void read_gravitation(Item *item)
{
    Object *world = alter_world(item);
    if (!world->world.gravitation && has_rigid_bodies(item->reader))
        item_lose(item, _("It attracts bodies too. In Step it attracts only particles."));
    world->world.gravitation = true;
    copy_number(item, "gravitationConst", world->world.gravitational_constant, world,
                "gravitational_constant");
}

static void read_coulomb(Item *item)
{
    Object *world = alter_world(item);
    world->world.coulomb = true;
    copy_number(item, "coulombConst", world->world.coulomb_constant, world, "coulomb_constant");
}

/* Step adapts its step. Here it is fixed, at what looks smooth at the scene's own pace. */
static void read_world(Item *item)
{
    Object *world = alter_world(item);
    world->world.gravity = ORIGIN;
    world->world.sleep = false;
    if (item_number(item, "timeScale", 1) > 0)
        copy_number(item, "timeScale", 1, world, "time_scale");
    import_number(&item->reader->import, world, "rate", world->world.rate / world->world.time_scale);
    item->id = WORLD_ID;
}

static void drop_gas_force(Item *item)
{
    item_lose(item, _("It is dropped: the gas’s particles exert no force on one another."));
}

/* Items refer only to those of an earlier pass. */
typedef enum {
    PASS_BODIES,
    PASS_FORCES,
    PASS_INSTRUMENTS,
    PASS_COUNT,
} Pass;

typedef struct {
    const char *class;
    Pass pass;
    void (*read)(Item *item); /* NULL for what is read as part of something else */
} ItemReader;

static const ItemReader *find_reader(const Item *item)
{
    static const ItemReader particle = {NULL, PASS_BODIES, read_particle},
                            rigid = {NULL, PASS_BODIES, read_rigid};
    static const ItemReader readers[] = {
        {"Spring", PASS_FORCES, read_spring},
        {"SoftBodySpring", PASS_FORCES, read_spring},
        {"Stick", PASS_FORCES, read_stick},
        {"Rope", PASS_FORCES, read_stick},
        {"Anchor", PASS_FORCES, read_anchor},
        {"Pin", PASS_FORCES, read_pin},
        {"LinearMotor", PASS_FORCES, read_linear_motor},
        {"CircularMotor", PASS_FORCES, read_circular_motor},
        {"WeightForce", PASS_FORCES, read_weight},
        {"GravitationForce", PASS_FORCES, read_gravitation},
        {"CoulombForce", PASS_FORCES, read_coulomb},
        {"GasLJForce", PASS_FORCES, drop_gas_force},
        {"Note", PASS_INSTRUMENTS, step_read_note},
        {"Graph", PASS_INSTRUMENTS, step_read_graph},
        {"Meter", PASS_INSTRUMENTS, step_read_meter},
        {"Controller", PASS_INSTRUMENTS, step_read_controller},
        {"Tracer", PASS_INSTRUMENTS, step_read_tracer},
        {"NoteImage"},
        {"NoteFormula"},
        {"SoftBody"},
        {"Gas"},
        {"ItemGroup"},
    };
    if (is_particle(item) || is_rigid(item))
        return is_particle(item) ? &particle : &rigid;
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (item_is(item, readers[i].class))
            return &readers[i];
    return NULL;
}

/* Notes what motors and controllers act on, which decides how those things are imported. */
static void mark_target(const Item *item)
{
    Item *target = item_link(item, item_is(item, "Controller") ? "object" : "body");
    if (!target)
        return;
    target->pushed |= item_is(item, "LinearMotor");
    target->turned |= item_is(item, "CircularMotor");
    if (item_is(item, "Controller"))
        target->controlled[item_is(target, "LinearMotor") && item_number(item, "index", 0) == 1] = true;
}

/* Step's files do not keep the zoom, so a scene far from the usual size is taken to fill a window. */
static double estimate_pixel(const StepReader *reader)
{
    enum {
        WINDOW_PIXELS = 600
    };
    Aabb bounds = AABB_EMPTY;
    for (guint i = 0; i < reader->items->len; i++) {
        const Item *item = reader->items->pdata[i];
        if (is_particle(item) || is_rigid(item) || item_is(item, "Note"))
            bounds = aabb_include(bounds, item_vector(item, "position", ORIGIN));
    }
    double pixel = MAX(aabb_size(bounds).x, aabb_size(bounds).y) / WINDOW_PIXELS;
    bool unusual = pixel > 5 * USUAL_PIXEL || (pixel > 0 && pixel < USUAL_PIXEL / 100);
    return unusual ? pixel : USUAL_PIXEL;
}

static void read_items(StepReader *reader)
{
    read_world(reader->items->pdata[0]);
    reader->pixel = estimate_pixel(reader);
    for (guint i = 1; i < reader->items->len; i++) {
        Item *item = reader->items->pdata[i];
        mark_target(item);
        if (!find_reader(item)) {
            g_autofree char *message =
                g_strdup_printf(_("It is dropped: the class “%s” is unknown."), item->class);
            item_lose(item, message);
        }
    }
    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        for (guint i = 1; i < reader->items->len; i++) {
            const ItemReader *kind = find_reader(reader->items->pdata[i]);
            if (kind && kind->read && kind->pass == pass)
                kind->read(reader->items->pdata[i]);
        }
    }
}

Scene *step_read(const Source *source, GStrvBuilder *warnings, GError **error)
{
    StepReader reader = {import_start(), source};
    step_parse(&reader);
    if (!reader.import.error)
        read_items(&reader);
    g_hash_table_unref(reader.numbers);
    g_ptr_array_unref(reader.items);
    return import_finish(&reader.import, source->name, warnings, error);
}
