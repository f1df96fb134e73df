/* Rulers and protractors. */
#include "scene/classes/rows.h"

#define GAUGE_ROWS                                                                                          \
    ROW("a", N_("First end"),                                                                               \
        N_("The body or particle at one end. Without one, that end is fixed to the world."),                \
        ID(BODIES_AND_PARTICLES), AT(gauge.a), COSMETIC(CONNECTION), OPTIONAL),                             \
        ROW("b", N_("Second end"),                                                                          \
            N_("The body or particle at the other end. Without one, that end is fixed to the world."),      \
            ID(BODIES_AND_PARTICLES), AT(gauge.b), COSMETIC(CONNECTION), OPTIONAL),                         \
        ROW("anchor_a", N_("First anchor"), N_("Where it holds the first end, in that end’s own frame."),   \
            POINT, AT(gauge.anchor_a), COSMETIC(CONNECTION)),                                               \
        ROW("anchor_b", N_("Second anchor"), N_("Where it holds the second end, in that end’s own frame."), \
            POINT, AT(gauge.anchor_b), COSMETIC(CONNECTION))

static const Property ruler_rows[] = {GAUGE_ROWS, {0}};

static const Property protractor_rows[] = {
    GAUGE_ROWS,
    ROW("vertex", N_("Vertex"), N_("The fixed point that the angle is measured about."), POINT,
        AT(gauge.vertex), COSMETIC(PLACE)),
    {0},
};

const ClassDescriptor ruler_class = {
    .types = ONE_TYPE("ruler", N_("Ruler")),
    .rows = ruler_rows,
    .anchors = {{MEMBER(gauge.anchor_a), MEMBER(gauge.a)}, {MEMBER(gauge.anchor_b), MEMBER(gauge.b)}},
};

const ClassDescriptor protractor_class = {
    .types = ONE_TYPE("protractor", N_("Protractor")),
    .rows = protractor_rows,
    .anchors = {{MEMBER(gauge.anchor_a), MEMBER(gauge.a)},
                {MEMBER(gauge.anchor_b), MEMBER(gauge.b)},
                {MEMBER(gauge.vertex)}},
};
