/* Particles: round masses that do not turn. */
#include "scene/classes/mass-rows.h"

#define PARTICLE(member) AT(particle.parameters.member)
#define PARTICLE_START(member) AT(particle.start.member)
#define PARTICLE_MATERIAL(member) PARTICLE(material.member)
#define PARTICLE_FILTER(member) PARTICLE(filter.member)

static const Property particle_rows[] = {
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
    ENABLED_ROW(COLLISION),
    {0},
};

static bool is_dynamic(const Object *object)
{
    return !object->particle.parameters.pinned;
}

const ClassDescriptor particle_class = {
    .types = ONE_TYPE("particle", N_("Particle")),
    .rows = particle_rows,
    .start = MEMBER(particle.start),
    .is_dynamic = is_dynamic,
};
