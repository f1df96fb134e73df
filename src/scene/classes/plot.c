/* Plots of values. */
#include "scene/classes/rows.h"

static const Property plot_rows[] = {
    ROW("values", N_("Values"), N_("What to plot: values such as ball.y, or formulas."),
        .type = PROPERTY_NAMES, .targets = MEASURABLE, BETWEEN(0, MAX_OBJECTS), AT(plot.values),
        COSMETIC(GENERAL), WRITTEN),
    ROW("against", N_("Against"), N_("The value along the horizontal axis. Without one, it is time."),
        VALUE_NAME, AT(plot.against), COSMETIC(GENERAL), OPTIONAL),
    {0},
};

const ClassDescriptor plot_class = {
    .types = ONE_TYPE("plot", N_("Plot")),
    .rows = plot_rows,
};
