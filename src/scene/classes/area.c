/* Influence areas. Their kind is a property, and no part of their type. */
#include "scene/classes/rows.h"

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

static const Property area_rows[] = {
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
    QUADRATIC_DRAG_ROW(AREA(quadratic_drag), PHYSICAL(FIELD), .kinds = BIT(AREA_WIND) | BIT(AREA_WATER)),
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
    ENABLED_ROW(PLACE),
    {0},
};

const ClassDescriptor area_class = {
    .types = ONE_TYPE("area", N_("Influence area")),
    .rows = area_rows,
    .kind = MEMBER(area.parameters.kind),
    .shape = MEMBER(area.parameters.shape),
    .shape_extra = MEMBER(area.shape_extra),
    .anchors = {{MEMBER(area.parameters.position), MEMBER(area.follows), MEMBER(area.parameters.angle)}},
    .belongs_to_named = true,
    .outlives_frame = true,
};
