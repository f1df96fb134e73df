/* Meters, which show a value on the canvas. */
#include "scene/classes/rows.h"

static const Property meter_rows[] = {
    ROW("position", N_("Position"), N_("Where it is shown."), POINT, AT(meter.position), COSMETIC(PLACE)),
    ROW("value", N_("Value"), N_("What it shows: a value such as ball.y, or a formula."), VALUE_NAME,
        AT(meter.value), COSMETIC(GENERAL), REQUIRED),
    ROW("digits", N_("Digits"), N_("How many significant digits it shows."), INTEGER(BETWEEN(1, 17)),
        SLIDER(1, 10), AT(meter.digits), DEFAULT(4), COSMETIC(APPEARANCE)),
    {0},
};

const ClassDescriptor meter_class = {
    .types = ONE_TYPE("meter", N_("Meter")),
    .rows = meter_rows,
    .anchors = {{MEMBER(meter.position)}},
};
