/* Controls: thrusters, movers and drives. */
#include "scene/classes/rows.h"
#include "scene/references.h"

#define CONTROL(member) AT(control.parameters.member)
#define ANY_COUNT BETWEEN(0, MAX_OBJECTS)

enum {
    KIND_SLIDER_DRIVE = 31, /* no type of its own: how a drive is shown whose targets are all sliders */
};

enum {
    THRUSTER = BIT(CONTROL_THRUSTER),
    MOVER = BIT(CONTROL_MOVER),
    DRIVE = BIT(CONTROL_DRIVE),
    SLIDER_DRIVE = BIT(KIND_SLIDER_DRIVE),
};

static const Property control_rows[] = {
    ROW("key", N_("Key"), N_("It acts while this key is held, or all the time if there is none."),
        .type = PROPERTY_KEY, AT(control.key), PHYSICAL(GENERAL), OPTIONAL),
    ROW("targets", N_("Targets"), N_("The bodies and particles that it pushes."),
        IDS(BODIES_AND_PARTICLES, ANY_COUNT), AT(control.targets), PHYSICAL(GENERAL), WRITTEN,
        .kinds = THRUSTER),
    ROW("targets", N_("Targets"), N_("The kinematic bodies that it moves."), IDS(BODIES, ANY_COUNT),
        AT(control.targets), PHYSICAL(GENERAL), WRITTEN, .kinds = MOVER),
    ROW("targets", N_("Targets"), N_("The hinges, sliders and wheels whose motors it replaces."),
        IDS(BIT(OBJECT_JOINT), ANY_COUNT), AT(control.targets), PHYSICAL(GENERAL), WRITTEN,
        .kinds = DRIVE | SLIDER_DRIVE),
    ROW("force", N_("Force"), N_("The force on each target. A negative one reverses it."), NUMBER("N", ANY),
        SLIDER(-100, 100), CONTROL(force), PHYSICAL(MOTOR), .kinds = THRUSTER),
    ROW("direction", N_("Direction"), N_("The direction of the force, unless it acts along a line."),
        VECTOR(NULL, COORDINATE), CONTROL(direction), DEFAULT(1, 0), PHYSICAL(MOTOR),
        .flags = PROPERTY_NONZERO, .kinds = THRUSTER),
    ROW("body_frame", N_("Turns with target"),
        N_("The direction is in each target’s own frame, as a rocket’s is."), BOOLEAN, CONTROL(body_frame),
        PHYSICAL(MOTOR), .kinds = THRUSTER),
    ROW("along", N_("Along"),
        N_("Two objects. The force points from the first to the second, as they stand at each moment."),
        IDS(BODIES_AND_PARTICLES, BETWEEN(2, 2)), AT(control.along), PHYSICAL(MOTOR), OPTIONAL,
        .kinds = THRUSTER),
    ROW("anchor", N_("Anchor"), N_("Where it pushes, from the target’s centre of mass and in its frame."),
        POINT, CONTROL(anchor), PHYSICAL(MOTOR), .kinds = THRUSTER),
    ROW("torque", N_("Torque"), N_("A torque on each target, anticlockwise."), NUMBER("N·m", ANY),
        SLIDER(-50, 50), CONTROL(torque), PHYSICAL(MOTOR), .kinds = THRUSTER),
    ROW("velocity", N_("Velocity"), N_("The velocity that it gives. Movers that are held together add up."),
        VECTOR("m/s", COORDINATE), CONTROL(velocity), PHYSICAL(MOTOR), .kinds = MOVER),
    ROW("bounds", N_("Bounds"),
        N_("The lower left and upper right corners of the box that a target’s position stays in."),
        .type = PROPERTY_BOX, .unit = "m", COORDINATE, CONTROL(bounds), PHYSICAL(MOTOR), OPTIONAL,
        .kinds = MOVER),
    ROW("motor_speed", N_("Motor speed"),
        N_("The speed that the motors seek: anticlockwise, or in m/s along a slider."),
        NUMBER("rad/s", COORDINATE), SLIDER(-30, 30), CONTROL(motor_speed), PHYSICAL(MOTOR), .kinds = DRIVE),
    ROW("motor_max", N_("Motor torque"),
        N_("The most torque that each motor gives, or force in N on a slider."), NUMBER("N·m", NOT_NEGATIVE),
        SLIDER(0, 100), CONTROL(motor_max), DEFAULT(10), PHYSICAL(MOTOR), .kinds = DRIVE),
    ROW("motor_speed", N_("Motor speed"), N_("The speed along their axes that the motors seek."),
        NUMBER("m/s", COORDINATE), SLIDER(-10, 10), CONTROL(motor_speed), PHYSICAL(MOTOR),
        .kinds = SLIDER_DRIVE),
    ROW("motor_max", N_("Motor force"), N_("The most force that each motor gives."),
        NUMBER("N", NOT_NEGATIVE), SLIDER(0, 100), CONTROL(motor_max), DEFAULT(10), PHYSICAL(MOTOR),
        .kinds = SLIDER_DRIVE),
    ENABLED_ROW(GENERAL),
    {0},
};

static int shown_kind(const Object *object, const Scene *scene)
{
    GStrv targets = object->control.targets;
    bool slides = object_kind(object) == CONTROL_DRIVE && targets[0];
    for (GStrv id = targets; slides && *id; id++)
        slides = scene_find(scene, *id) && object_kind(scene_find(scene, *id)) == JOINT_SLIDER;
    return slides ? KIND_SLIDER_DRIVE : object_kind(object);
}

/* The legend of keys shows its id. */
static void translate(const Object *object, Scene *scene, const char *(*translation)(const char *text))
{
    if (object->control.key)
        scene_rename(scene, object->id, translation(object->id), NULL);
}

/* A drive needs a joint with a motor. */
static bool accepts(const Object *object, const Property *row, const Object *named)
{
    return !object_as_joint(named) || property_find(object_properties(named), "motor_speed");
}

static const ObjectType control_types[] = {
    [CONTROL_THRUSTER] = {"thruster", N_("Thruster")},
    [CONTROL_MOVER] = {"mover", N_("Mover")},
    [CONTROL_DRIVE] = {"drive", N_("Drive")},
    {0},
};

const ClassDescriptor control_class = {
    .types = control_types,
    .rows = control_rows,
    .kind = MEMBER(control.parameters.kind),
    .belongs_to_named = true,
    .translate = translate,
    .accepts = accepts,
    .shown_kind = shown_kind,
};
