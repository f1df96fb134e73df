/* Controls for a selection, on keys that are free, and about as strong as it needs. */
#include "editor/operations/key-controls.h"

#include "editor/document/connected.h"
#include "editor/document/objects.h"
#include "editor/document/rounding.h"
#include "editor/operations/build.h"
#include "editor/operations/joints.h"
#include "scene/poses.h"

typedef enum {
    KEY_UP,
    KEY_DOWN,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_COUNT,
} Arrow;

typedef enum {
    MOTOR_WHEEL,
    MOTOR_ARM,
    MOTOR_SLIDER,
    MOTOR_KIND_COUNT,
} MotorKind;

#define WHEEL_RADIANS_PER_SECOND 12.0
#define ARM_RADIANS_PER_SECOND 3.0
/* How many times its load an arm or a slider can lift. */
#define LIFT_MARGIN 2.0
/* As a share of the machine's weight: it climbs what its wheels can grip, and does not rear up. */
#define DRIVE_PULL 0.45

static bool key_is_free(const Scene *scene, const char *key)
{
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object_as_control(object) && object->control.key &&
            g_ascii_strcasecmp(object->control.key, key) == 0)
            return false;
    }
    return true;
}

/* The first cluster of keys in which `first` to `last` are free. */
static const char *const *find_keys(const Scene *scene, Arrow first, Arrow last)
{
    static const char *const clusters[][KEY_COUNT] = {
        {"Up", "Down", "Left", "Right"},
        {"w", "s", "a", "d"},
        {"i", "k", "j", "l"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(clusters); i++) {
        Arrow arrow = first;
        while (arrow <= last && key_is_free(scene, clusters[i][arrow]))
            arrow++;
        if (arrow > last)
            return clusters[i];
    }
    return clusters[0];
}

/* The canvas lists each key beside its control's id, so the id says which way it goes. */
static ControlParameters *add_control(Scene *draft, const char *type, const char *const *keys, Arrow arrow,
                                      const Selection *targets)
{
    static const char *const ways[KEY_COUNT] = {"up", "down", "left", "right"};
    g_autofree char *wanted = g_strconcat(type, "-", ways[arrow], NULL);
    g_autofree char *id = scene_free_id(draft, wanted);
    Object *object = object_new(type, id);
    scene_add(draft, object);
    build_set(object, "key", g_variant_new_string(keys[arrow]));
    build_set(object, "targets", g_variant_new_strv(selection_ids(targets), -1));
    return &object->control.parameters;
}

void controls_add_thruster(Scene *draft, const Simulation *frame, const char *const *ids)
{
    g_autoptr(Selection) targets = selection_new(NULL);
    double mass = 0;
    for (; *ids; ids++) {
        const Object *object = scene_find(draft, *ids);
        if (object && object_is_dynamic(object)) {
            selection_add(targets, *ids);
            mass += mass_of(frame, *ids);
        }
    }
    if (selection_count(targets) == 0)
        return;
    ControlParameters *thruster =
        add_control(draft, "thruster", find_keys(draft, KEY_UP, KEY_UP), KEY_UP, targets);
    thruster->direction = vec2(0, 1);
    thruster->force = round_to_two_digits(2 * typical_gravity(draft) * mass / selection_count(targets));
}

void controls_add_movers(Scene *draft, const char *const *ids, double speed)
{
    static const Vec2 directions[KEY_COUNT] = {{0, 1}, {0, -1}, {-1, 0}, {1, 0}};
    g_autoptr(Selection) targets = selection_new(NULL);
    for (; *ids; ids++) {
        const Object *object = scene_find(draft, *ids);
        if (object_as_body(object)) {
            selection_add(targets, *ids);
            scene_alter(draft, *ids)->body.parameters.motion = MOTION_KINEMATIC;
        }
    }
    const char *const *keys = find_keys(draft, KEY_UP, KEY_RIGHT);
    for (Arrow arrow = 0; arrow < KEY_COUNT && selection_count(targets) > 0; arrow++)
        add_control(draft, "mover", keys, arrow, targets)->velocity = vec2_scale(directions[arrow], speed);
}

static bool has_motor(const Object *object)
{
    return object_as_joint(object) && property_find(object_properties(object), "motor_speed");
}

/* A disc that is hinged far from its centre is a crank or a bob, and has to be lifted. */
static MotorKind motor_kind(const Scene *scene, const Joint *joint)
{
    if (joint->parameters.kind == JOINT_SLIDER)
        return MOTOR_SLIDER;
    const Object *body = scene_find(scene, joint->b);
    const Shape *shape = object_shape_count(body) == 1 ? object_shape(body, 0) : NULL;
    bool rolls = shape && shape->kind == SHAPE_CIRCLE &&
                 vec2_distance(joint->parameters.anchor_b, shape->offset) < 0.1 * shape->radius;
    return rolls || joint->parameters.kind == JOINT_WHEEL ? MOTOR_WHEEL : MOTOR_ARM;
}

static bool turns_a_wheel(const Scene *scene, const Object *object)
{
    return has_motor(object) && motor_kind(scene, &object->joint) == MOTOR_WHEEL;
}

/* The selected motors and every wheel of the machine, or failing those, all of its motors. */
static Selection *choose_motors(const Scene *scene, const char *const *ids, const Selection *machine)
{
    Selection *motors = selection_new(NULL);
    for (; *ids; ids++)
        if (has_motor(scene_find(scene, *ids)))
            selection_add(motors, *ids);
    for (const char *const *id = selection_ids(machine); *id; id++)
        if (turns_a_wheel(scene, scene_find(scene, *id)))
            selection_add(motors, *id);
    bool none = selection_count(motors) == 0;
    for (const char *const *id = selection_ids(machine); *id && none; id++)
        if (has_motor(scene_find(scene, *id)))
            selection_add(motors, *id);
    return motors;
}

/* What a motor may have to move. */
typedef struct {
    double weight;
    double moment; /* of that weight about the motor, with every part held out level */
} Load;

static Load find_load(const Scene *draft, const Simulation *frame, const Selection *machine,
                      const Joint *motor)
{
    Vec2 pivot = scene_anchor(draft, motor->b, motor->parameters.anchor_b);
    Load load = {0};
    for (const char *const *id = selection_ids(machine); *id; id++) {
        const Object *part = scene_find(draft, *id);
        if (!part || !(object_is_dynamic(part) || g_str_equal(*id, motor->b)))
            continue;
        double weight = mass_of(frame, *id) * typical_gravity(draft);
        load.weight += weight;
        /* A balanced part still has its inertia to turn. */
        load.moment += weight * fmax(vec2_distance(center_of(frame, part), pivot), object_reach(part));
    }
    return load;
}

static void add_drive_pair(Scene *draft, const Simulation *frame, const Selection *machine,
                           const Selection *motors, MotorKind kind)
{
    double strength = 0, reach = 0;
    for (const char *const *id = selection_ids(motors); *id; id++) {
        const Joint *motor = &scene_find(draft, *id)->joint;
        Load load = find_load(draft, frame, machine, motor);
        reach = fmax(reach, object_reach(scene_find(draft, motor->b)));
        strength =
            fmax(strength, kind == MOTOR_WHEEL ? DRIVE_PULL * load.weight * reach / selection_count(motors)
                           : kind == MOTOR_ARM ? LIFT_MARGIN * load.moment
                                               : LIFT_MARGIN * load.weight);
    }
    /* A wheel that rolls to the right turns clockwise. */
    double rightward = kind == MOTOR_WHEEL ? -WHEEL_RADIANS_PER_SECOND
                       : kind == MOTOR_ARM ? -ARM_RADIANS_PER_SECOND
                                           : round_to_two_digits(4 * reach);
    const char *const *keys = find_keys(draft, KEY_LEFT, KEY_RIGHT);
    for (Arrow arrow = KEY_LEFT; arrow <= KEY_RIGHT; arrow++) {
        ControlParameters *drive = add_control(draft, "drive", keys, arrow, motors);
        drive->motor_speed = arrow == KEY_RIGHT ? rightward : -rightward;
        drive->motor_max = round_to_two_digits(strength);
    }
}

/* One speed and one strength cannot suit motors of different kinds, so each kind gets keys of its own. */
bool controls_add_drives(Scene *draft, const Simulation *frame, const char *const *ids)
{
    g_autoptr(Selection) machine = find_connected(draft, ids);
    g_autoptr(Selection) motors = choose_motors(draft, ids, machine);
    for (MotorKind kind = 0; kind < MOTOR_KIND_COUNT; kind++) {
        g_autoptr(Selection) alike = selection_new(NULL);
        for (const char *const *id = selection_ids(motors); *id; id++)
            if (motor_kind(draft, &scene_find(draft, *id)->joint) == kind)
                selection_add(alike, *id);
        if (selection_count(alike) > 0)
            add_drive_pair(draft, frame, machine, alike, kind);
    }
    return selection_count(motors) > 0;
}
