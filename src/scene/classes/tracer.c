/* Tracers, which draw where a point has been. */
#include "scene/classes/rows.h"

static const Property tracer_rows[] = {
    ROW("follows", N_("Follows"), N_("The body or particle whose path it draws."), ID(BODIES_AND_PARTICLES),
        AT(tracer.follows), COSMETIC(PLACE), REQUIRED),
    ROW("anchor", N_("Anchor"), N_("The point that is traced, in that object’s own frame."), POINT,
        AT(tracer.anchor), COSMETIC(PLACE)),
    ROW("duration", N_("Duration"), N_("How much of the past it shows."), NUMBER("s", POSITIVE),
        SLIDER(0.5, 60), AT(tracer.duration), DEFAULT(5), COSMETIC(APPEARANCE)),
    {0},
};

const ClassDescriptor tracer_class = {
    .types = ONE_TYPE("tracer", N_("Tracer")),
    .rows = tracer_rows,
    .anchors = {{MEMBER(tracer.anchor), MEMBER(tracer.follows)}},
    .belongs_to_named = true,
};
