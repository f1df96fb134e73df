/* The rows of the world, bodies, shapes and particles. */
#include "scene/table.h"

static const Choice qualities[] = {
    {"precise", N_("Precise"), QUALITY_PRECISE},
    {"fast", N_("Fast"), QUALITY_FAST},
    {0},
};

const Property world_rows[] = {
    ROW("gravity", N_("Gravity"), N_("The acceleration of everything that falls freely."),
        VECTOR("m/s²", ANY), AT(world.gravity), DEFAULT(0, -9.81), PHYSICAL(GENERAL)),
    ROW("rate", N_("Step rate"),
        N_("Steps in a simulated second. Orbits in real units need far fewer than one."),
        NUMBER("Hz", BETWEEN(1e-15, 1e6)), AT(world.rate), DEFAULT(60), PHYSICAL(SOLVER)),
    ROW("time_scale", N_("Time scale"),
        N_("Simulated seconds in a real second of playback. It has no effect on results."),
        NUMBER(NULL, BETWEEN(1e-15, 1e15)), AT(world.time_scale), DEFAULT(1), COSMETIC(GENERAL)),
    ROW("quality", N_("Quality"), N_("Precise agrees with the textbook; fast is for crowds and games."),
        CHOICE(qualities), AT(world.quality), PHYSICAL(SOLVER)),
    ROW("sleep", N_("Allow sleep"),
        N_("Bodies at rest are left out of the work until something disturbs them."), BOOLEAN,
        AT(world.sleep), DEFAULT(true), PHYSICAL(SOLVER)),
    ROW("epa_iterations", N_("EPA iterations"),
        N_("The most expansions that EPA makes to find the depth of an overlap."), INTEGER(BETWEEN(1, 1000)),
        SLIDER(1, 60), AT(world.epa_iterations), DEFAULT(30), PHYSICAL(SOLVER)),
    ROW("gravitation", N_("Mutual gravitation"), N_("Every two masses attract each other."), BOOLEAN,
        AT(world.gravitation), PHYSICAL(FIELD)),
    ROW("gravitational_constant", N_("Gravitational constant"),
        N_("G in the law of mutual gravitation, F = G·m₁·m₂/r²."), NUMBER("N·m²/kg²", ANY),
        AT(world.gravitational_constant), DEFAULT(6.6743e-11), PHYSICAL(FIELD)),
    ROW("coulomb", N_("Coulomb forces"), N_("Like charges repel each other, and unlike charges attract."),
        BOOLEAN, AT(world.coulomb), PHYSICAL(FIELD)),
    ROW("coulomb_constant", N_("Coulomb constant"), N_("k in Coulomb’s law, F = k·q₁·q₂/r²."),
        NUMBER("N·m²/C²", ANY), AT(world.coulomb_constant), DEFAULT(8.9875517923e9), PHYSICAL(FIELD)),
    {0},
};

/* Bodies and particles share the next rows. WHERE places a member of the shared struct. */

#define VELOCITY_ROWS(WHERE)                                                                               \
    ROW("velocity", N_("Velocity"), N_("The velocity of the centre of mass."), VECTOR("m/s", COORDINATE),  \
        WHERE(velocity), STATE(MOTION)),                                                                   \
        ROW("speed", N_("Speed"), N_("The size of the velocity."), NUMBER("m/s", BETWEEN(0, MAX_LENGTH)),  \
            SLIDER(0, 20), STATE(MOTION), .flags = PROPERTY_DERIVED),                                      \
        ROW("heading", N_("Heading"), N_("The direction of the velocity, anticlockwise from the x axis."), \
            ANGLE, STATE(MOTION), .flags = PROPERTY_DERIVED)

#define FORCE_ROWS(WHERE)                                                                                \
    ROW("charge", N_("Charge"), N_("Electric and magnetic areas and Coulomb forces act on it."),         \
        NUMBER("C", ANY), WHERE(charge), PHYSICAL(MASS)),                                                \
        ROW("gravity_scale", N_("Gravity scale"), N_("Multiplies the world’s gravity for this object."), \
            NUMBER(NULL, ANY), SLIDER(-2, 2), WHERE(gravity_scale), DEFAULT(1), PHYSICAL(MASS)),         \
        ROW("linear_damping", N_("Linear damping"), N_("The rate at which its velocity dies away."),     \
            NUMBER("1/s", NOT_NEGATIVE), SLIDER(0, 5), WHERE(linear_damping), PHYSICAL(MOTION))

#define MATERIAL_ROWS(WHERE)                                                                              \
    ROW("kinetic_friction", N_("Kinetic friction"),                                                       \
        N_("The coefficient of friction while sliding. Two materials mix as √(a·b)."),                    \
        NUMBER(NULL, BETWEEN(0, 1e6)), SLIDER(0, 1.5), WHERE(kinetic_friction), DEFAULT(0.4),             \
        PHYSICAL(MATERIAL)),                                                                              \
        ROW("static_friction", N_("Static friction"),                                                     \
            N_("The coefficient of friction at rest. The kinetic value is its default and its minimum."), \
            NUMBER(NULL, BETWEEN(0, 1e6)), SLIDER(0, 1.5), WHERE(static_friction), PHYSICAL(MATERIAL),    \
            OPTIONAL),                                                                                    \
        ROW("restitution", N_("Restitution"),                                                             \
            N_("The share of the approach speed that a bounce gives back. The larger of two counts."),    \
            NUMBER(NULL, BETWEEN(0, 2)), SLIDER(0, 1), WHERE(restitution), PHYSICAL(MATERIAL)),           \
        ROW("tangential_restitution", N_("Tangential restitution"),                                       \
            N_("The share of the sliding speed that a bounce keeps, after friction. The smaller of two "  \
               "counts."),                                                                                \
            NUMBER(NULL, BETWEEN(0, 1)), SLIDER(0, 1), WHERE(tangential_restitution), DEFAULT(1),         \
            PHYSICAL(MATERIAL))

#define FILTER_ROWS(WHERE)                                                                                  \
    ROW("category", N_("Category"), N_("The collision layers that it belongs to, one for each bit."), BITS, \
        WHERE(category), DEFAULT(1), PHYSICAL(COLLISION)),                                                  \
        ROW("mask", N_("Mask"), N_("The layers that it collides with. Each of two must accept the other."), \
            BITS, WHERE(mask), DEFAULT(UINT32_MAX), PHYSICAL(COLLISION)),                                   \
        ROW("group", N_("Group"),                                                                           \
            N_("Two of one positive group always collide, and two of one negative group never do."),        \
            INTEGER(BETWEEN(-INT32_MAX, INT32_MAX)), WHERE(group), PHYSICAL(COLLISION))

static const Choice motions[] = {
    {"dynamic", N_("Dynamic"), MOTION_DYNAMIC},
    {"static", N_("Static"), MOTION_STATIC},
    {"kinematic", N_("Kinematic"), MOTION_KINEMATIC},
    {0},
};

#define BODY(member) AT(body.parameters.member)
#define BODY_START(member) AT(body.start.member)

const Property body_rows[] = {
    ROW("motion", N_("Motion"),
        N_("A dynamic body obeys forces, a static one never moves, and a kinematic one keeps its velocity."),
        CHOICE(motions), BODY(motion), PHYSICAL(GENERAL)),
    ROW("position", N_("Position"), N_("Where the body’s origin is."), POINT, BODY_START(position),
        STATE(PLACE)),
    ROW("angle", N_("Angle"), N_("How far it is turned, anticlockwise."), ANGLE, BODY_START(angle),
        STATE(PLACE)),
    VELOCITY_ROWS(BODY_START),
    ROW("angular_velocity", N_("Angular velocity"), N_("How fast it spins, anticlockwise."),
        NUMBER("rad/s", COORDINATE), SLIDER(-20, 20), BODY_START(angular_velocity), STATE(MOTION)),
    ROW("lock_position", N_("Lock position"), N_("Pins the centre of mass. The body can still turn."),
        BOOLEAN, BODY(lock_position), PHYSICAL(PLACE)),
    ROW("lock_rotation", N_("Lock rotation"), N_("Keeps the body from turning. It can still travel."),
        BOOLEAN, BODY(lock_rotation), PHYSICAL(PLACE)),
    ROW("mass", N_("Mass"),
        N_("Replaces the mass that the shapes’ densities give, and scales the inertia with it."),
        NUMBER("kg", POSITIVE), BODY(mass), PHYSICAL(MASS), OPTIONAL),
    ROW("inertia", N_("Moment of inertia"),
        N_("About the centre of mass. Replaces the one that the shapes give."),
        NUMBER("kg·m²", BETWEEN(1e-75, 1e75)), BODY(inertia), PHYSICAL(MASS), OPTIONAL),
    ROW("center_of_mass", N_("Centre of mass"),
        N_("In the body’s own frame. Replaces the one that the shapes give."), POINT, BODY(center_of_mass),
        PHYSICAL(MASS), OPTIONAL),
    FORCE_ROWS(BODY),
    ROW("angular_damping", N_("Angular damping"), N_("The rate at which its spin dies away."),
        NUMBER("1/s", NOT_NEGATIVE), SLIDER(0, 5), BODY(angular_damping), PHYSICAL(MOTION)),
    ROW("enabled", N_("Enabled"),
        N_("When this is off, the body and the joints on it are left out of the run."), BOOLEAN,
        AT(body.enabled), DEFAULT(true), PHYSICAL(COLLISION)),
    ROW("shapes", N_("Shapes"), N_("The shapes that it is made of. Several make one glued body."),
        .type = PROPERTY_SHAPES, PHYSICAL(SHAPE)),
    {0},
};

static const Choice body_shape_kinds[] = {
    {"circle", N_("Circle"), SHAPE_CIRCLE},
    {"box", N_("Box"), SHAPE_BOX},
    {"capsule", N_("Capsule"), SHAPE_CAPSULE},
    {"regular", N_("Regular polygon"), SHAPE_REGULAR},
    {"polygon", N_("Polygon"), SHAPE_POLYGON},
    {"surface", N_("Surface"), SHAPE_SURFACE},
    {0},
};

static const Choice area_shape_kinds[] = {
    {"circle", N_("Circle"), SHAPE_CIRCLE},
    {"box", N_("Box"), SHAPE_BOX},
    {"polygon", N_("Polygon"), SHAPE_POLYGON},
    {0},
};

#define SHAPE_TYPE_ROW(kinds)                                                                          \
    ROW("type", N_("Shape"), N_("The kind of shape."), CHOICE(kinds), IN_SHAPE(kind), PHYSICAL(SHAPE), \
        .flags = PROPERTY_REQUIRED | PROPERTY_SELECTS)

const Property body_shape_type_rows[] = {SHAPE_TYPE_ROW(body_shape_kinds), {0}};
const Property area_shape_type_rows[] = {SHAPE_TYPE_ROW(area_shape_kinds), {0}};

const Property shape_rows[] = {
    ROW("length", N_("Length"), N_("The distance between the centres of the two round ends, along x."),
        NUMBER("m", BETWEEN(0, MAX_LENGTH)), SLIDER(0, 5), IN_SHAPE(length), DEFAULT(1), PHYSICAL(SHAPE),
        WRITTEN, .kinds = BIT(SHAPE_CAPSULE)),
    ROW("radius", N_("Radius"), N_("The distance from the centre to the edge."), NUMBER("m", EXTENT),
        SLIDER(0.01, 3), IN_SHAPE(radius), DEFAULT(0.5), PHYSICAL(SHAPE), WRITTEN,
        .kinds = BIT(SHAPE_CIRCLE) | BIT(SHAPE_CAPSULE)),
    ROW("sides", N_("Sides"), N_("The number of sides. The first vertex is on the x axis."),
        INTEGER(BETWEEN(3, MAX_SIDES)), SLIDER(3, 16), IN_SHAPE(sides), DEFAULT(6), PHYSICAL(SHAPE), WRITTEN,
        .kinds = BIT(SHAPE_REGULAR)),
    ROW("size", N_("Size"), N_("The full width and height."), VECTOR("m", EXTENT), IN_SHAPE(size),
        DEFAULT(1, 1), PHYSICAL(SHAPE), WRITTEN, .kinds = BIT(SHAPE_BOX) | BIT(SHAPE_REGULAR)),
    ROW("points", N_("Points"),
        N_("The vertices, in either direction. The outline may be concave but must not cross itself."),
        .type = PROPERTY_POINTS, .unit = "m", COORDINATE, IN_SHAPE(points), PHYSICAL(SHAPE), REQUIRED,
        .kinds = BIT(SHAPE_POLYGON)),
    ROW("points", N_("Points"),
        N_("The points of the line. It stops what comes from its left: drawn left to right, it is a floor."),
        .type = PROPERTY_POINTS, .unit = "m", COORDINATE, IN_SHAPE(points), PHYSICAL(SHAPE), REQUIRED,
        .kinds = BIT(SHAPE_SURFACE)),
    ROW("closed", N_("Closed"),
        N_("Joins the last point to the first. An anticlockwise loop is a container."), BOOLEAN,
        IN_SHAPE(closed), PHYSICAL(SHAPE), .kinds = BIT(SHAPE_SURFACE)),
    ROW("two_sided", N_("Two-sided"), N_("Stops what comes from either side."), BOOLEAN, IN_SHAPE(two_sided),
        PHYSICAL(SHAPE), .kinds = BIT(SHAPE_SURFACE)),
    ROW("offset", N_("Offset"), N_("Where the shape is in its owner’s frame."), POINT, IN_SHAPE(offset),
        PHYSICAL(SHAPE)),
    ROW("angle", N_("Shape angle"), N_("How far the shape is turned in its owner’s frame."), ANGLE,
        IN_SHAPE(angle), PHYSICAL(SHAPE)),
    {0},
};

#define SHAPE_MATERIAL(member) IN_BODY_SHAPE(material.member)
#define SHAPE_FILTER(member) IN_BODY_SHAPE(filter.member)

const Property body_shape_rows[] = {
    ROW("density", N_("Density"), N_("Mass for each square metre. A surface has no mass."),
        NUMBER("kg/m²", NOT_NEGATIVE), SLIDER(0.1, 10), SHAPE_MATERIAL(density), DEFAULT(1),
        PHYSICAL(MATERIAL)),
    MATERIAL_ROWS(SHAPE_MATERIAL),
    ROW("sensor", N_("Sensor"), N_("It reports overlaps and exerts no force."), BOOLEAN,
        IN_BODY_SHAPE(sensor), PHYSICAL(COLLISION)),
    FILTER_ROWS(SHAPE_FILTER),
    {0},
};

#define PARTICLE(member) AT(particle.parameters.member)
#define PARTICLE_START(member) AT(particle.start.member)
#define PARTICLE_MATERIAL(member) PARTICLE(material.member)
#define PARTICLE_FILTER(member) PARTICLE(filter.member)

const Property particle_rows[] = {
    ROW("position", N_("Position"), N_("Where its centre is."), POINT, PARTICLE_START(position),
        STATE(PLACE)),
    VELOCITY_ROWS(PARTICLE_START),
    ROW("radius", N_("Radius"), N_("The distance from the centre to the edge."), NUMBER("m", EXTENT),
        SLIDER(0.01, 0.5), PARTICLE(radius), DEFAULT(0.05), PHYSICAL(SHAPE)),
    ROW("mass", N_("Mass"), N_("Its mass, whatever its radius."), NUMBER("kg", POSITIVE), SLIDER(0.01, 10),
        PARTICLE(mass), DEFAULT(1), PHYSICAL(MASS)),
    FORCE_ROWS(PARTICLE),
    ROW("pinned", N_("Pinned"), N_("It stays where it is."), BOOLEAN, PARTICLE(pinned), PHYSICAL(PLACE)),
    ROW("collides", N_("Collides"), N_("When this is off, it passes through everything."), BOOLEAN,
        PARTICLE(collides), DEFAULT(true), PHYSICAL(COLLISION)),
    MATERIAL_ROWS(PARTICLE_MATERIAL),
    FILTER_ROWS(PARTICLE_FILTER),
    {0},
};
