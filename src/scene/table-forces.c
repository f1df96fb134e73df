/* The rows of influence areas, gases and controls. */
#include "scene/table.h"

static const Choice area_kinds[] = {
    {"push", N_("Push"), AREA_PUSH},
    {"wind", N_("Wind"), AREA_WIND},
    {"water", N_("Water"), AREA_WATER},
    {"attractor", N_("Attractor"), AREA_ATTRACTOR},
    {"vortex", N_("Vortex"), AREA_VORTEX},
    {"magnetic", N_("Magnetic"), AREA_MAGNETIC},
    {"electric", N_("Electric"), AREA_ELECTRIC},
    {0},
};

static const Choice falloffs[] = {
    {"none", N_("None"), FALLOFF_NONE},
    {"linear", N_("Linear"), FALLOFF_LINEAR},
    {"inverse_square", N_("Inverse square"), FALLOFF_INVERSE_SQUARE},
    {0},
};

#define AREA(member) AT(area.parameters.member)

const Property area_rows[] = {
    ROW("kind", N_("Kind"), N_("What it does to the bodies and particles inside it."), CHOICE(area_kinds),
        AREA(kind), PHYSICAL(GENERAL), .flags = PROPERTY_REQUIRED | PROPERTY_SELECTS),
    ROW("position", N_("Position"), N_("Where its centre is."), POINT, AREA(position), PHYSICAL(PLACE)),
    ROW("angle", N_("Angle"), N_("How far it is turned, anticlockwise. Its vectors turn with it."), ANGLE,
        AREA(angle), PHYSICAL(PLACE)),
    ROW("follows", N_("Follows"),
        N_("A body that carries the area and is exempt from it. The area’s pose is then in that body’s "
           "frame."),
        ID(BODIES), AT(area.follows), PHYSICAL(PLACE), OPTIONAL),
    ROW("acceleration", N_("Acceleration"), N_("The same for everything inside, whatever its mass."),
        VECTOR("m/s²", ANY), AREA(acceleration), PHYSICAL(FIELD), .kinds = BIT(AREA_PUSH)),
    ROW("density", N_("Density"), N_("Whatever is less dense than this floats."),
        NUMBER("kg/m²", NOT_NEGATIVE), SLIDER(0, 10), AREA(density), DEFAULT(2), PHYSICAL(FIELD),
        .kinds = BIT(AREA_WATER)),
    ROW("flow", N_("Flow"), N_("The velocity of the air or water."), VECTOR("m/s", COORDINATE), AREA(flow),
        PHYSICAL(FIELD), .kinds = BIT(AREA_WIND) | BIT(AREA_WATER)),
    ROW("drag", N_("Drag"),
        N_("The force is this, times the width that faces the flow, times the relative velocity."),
        NUMBER("kg/(m·s)", NOT_NEGATIVE), SLIDER(0, 10), AREA(drag), DEFAULT(1), PHYSICAL(FIELD),
        .kinds = BIT(AREA_WIND)),
    ROW("drag", N_("Drag"),
        N_("The force is this, times the width that faces the flow, times the relative velocity."),
        NUMBER("kg/(m·s)", NOT_NEGATIVE), SLIDER(0, 10), AREA(drag), DEFAULT(2), PHYSICAL(FIELD),
        .kinds = BIT(AREA_WATER)),
    ROW("strength", N_("Strength"), N_("The acceleration toward the centre. A negative one repels."),
        NUMBER("m/s²", ANY), SLIDER(-50, 50), AREA(strength), PHYSICAL(FIELD), .kinds = BIT(AREA_ATTRACTOR)),
    ROW("strength", N_("Strength"), N_("The acceleration around the centre, anticlockwise."),
        NUMBER("m/s²", ANY), SLIDER(-50, 50), AREA(strength), PHYSICAL(FIELD), .kinds = BIT(AREA_VORTEX)),
    ROW("field", N_("Magnetic field"), N_("Out of the screen. The force on a charge is q·v × B."),
        NUMBER("T", ANY), SLIDER(-10, 10), AREA(magnetic_field), PHYSICAL(FIELD),
        .kinds = BIT(AREA_MAGNETIC)),
    ROW("field", N_("Electric field"), N_("The force on a charge is q·E."), VECTOR("N/C", ANY),
        AREA(electric_field), PHYSICAL(FIELD), .kinds = BIT(AREA_ELECTRIC)),
    ROW("energy", N_("Energy"), N_("Multiplies the whole effect. At 0 the area is off."), NUMBER(NULL, ANY),
        SLIDER(0, 5), AREA(energy), DEFAULT(1), PHYSICAL(FIELD)),
    ROW("falloff", N_("Falloff"),
        N_("How the effect fades from the centre: not at all, to nothing at the edge, or as 1/r²."),
        CHOICE(falloffs), AREA(falloff), PHYSICAL(FIELD)),
    ROW("core_radius", N_("Core radius"),
        N_("An inverse-square effect grows no further within this distance of the centre."),
        NUMBER("m", EXTENT), AREA(core_radius), DEFAULT(0.01), PHYSICAL(FIELD)),
    ROW("shape", N_("Shape"), N_("A circle, box or polygon, without a material."), .type = PROPERTY_SHAPE,
        PHYSICAL(SHAPE), REQUIRED),
    {0},
};

const Property gas_rows[] = {
    ROW("ring", N_("Ring"), N_("The particles that enclose the gas, in order round it."),
        IDS(BIT(OBJECT_PARTICLE), BETWEEN(3, MAX_OBJECTS)), AT(gas.ring), PHYSICAL(CONNECTION), REQUIRED),
    ROW("pressure", N_("Pressure"),
        N_("The outward force on each metre of the ring at its rest area. It rises as the ring is squeezed."),
        NUMBER("N/m", NOT_NEGATIVE), SLIDER(0, 500), AT(gas.parameters.pressure), DEFAULT(50),
        PHYSICAL(GENERAL), WRITTEN),
    ROW("rest_area", N_("Rest area"),
        N_("The area at which the gas has that pressure. By default, the ring’s as it stands."),
        NUMBER("m²", NOT_NEGATIVE), AT(gas.parameters.rest_area), PHYSICAL(GENERAL), POSED),
    {0},
};

#define CONTROL(member) AT(control.parameters.member)
#define ANY_COUNT BETWEEN(0, MAX_OBJECTS)

enum {
    THRUSTER = BIT(CONTROL_THRUSTER),
    MOVER = BIT(CONTROL_MOVER),
    DRIVE = BIT(CONTROL_DRIVE),
};

const Property control_rows[] = {
    ROW("key", N_("Key"), N_("It acts while this key is held, or all the time if there is none."),
        .type = PROPERTY_KEY, AT(control.key), PHYSICAL(GENERAL), OPTIONAL),
    ROW("targets", N_("Targets"), N_("The bodies and particles that it pushes."),
        IDS(BODIES_AND_PARTICLES, ANY_COUNT), AT(control.targets), PHYSICAL(GENERAL), WRITTEN,
        .kinds = THRUSTER),
    ROW("targets", N_("Targets"), N_("The kinematic bodies that it moves."), IDS(BODIES, ANY_COUNT),
        AT(control.targets), PHYSICAL(GENERAL), WRITTEN, .kinds = MOVER),
    ROW("targets", N_("Targets"), N_("The hinges, sliders and wheels whose motors it replaces."),
        IDS(BIT(OBJECT_JOINT), ANY_COUNT), AT(control.targets), PHYSICAL(GENERAL), WRITTEN, .kinds = DRIVE),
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
    {0},
};
