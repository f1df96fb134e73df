/* The rows of the shapes of bodies and areas. */
#include "scene/classes/mass-rows.h"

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
