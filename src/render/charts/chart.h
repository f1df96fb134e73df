/* Curves on a pair of axes, with units, a legend and a cursor. It knows nothing of where numbers come from.
 */
#pragma once

#include "render/paint/painter.h"
#include "render/paint/paper.h"

typedef struct {
    char *name;
    char *unit;     /* "" for none */
    GArray *points; /* of Vec2; one that is not finite leaves a gap */
    int series;     /* chooses the marker */
    Hue hue;
    bool replaced; /* dashed, and not in the legend */
} Curve;

typedef struct {
    char *x_name, *x_unit;
    GPtrArray *curves;
    bool timed;        /* x is time, so the cursor is a line */
    bool dotted;       /* every point is a measurement of its own, and gets a marker */
    int cursor;        /* the index of the point that is marked and read out on each curve, or -1 */
    double legend_gap; /* pixels kept free at the top right */
} Chart;

Chart *chart_new(const char *x_name, const char *x_unit);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* The next series, with no points yet. Curves in a second unit get an axis of their own on the right. */
Curve *chart_add_curve(Chart *chart, const char *name, const char *unit);

/* Gives the curve that hue, unless another has it. */
void chart_prefer_hue(const Chart *chart, Curve *curve, Hue hue);

/* What `original` was before the past was changed. */
Curve *chart_add_replaced(Chart *chart, const Curve *original);

/* Fills the painter's width and height. */
void chart_draw(const Chart *chart, const Painter *painter);

/* The index of the first curve's point nearest to a pixel of chart_draw()'s picture, or -1. */
int chart_index_at(const Chart *chart, const Painter *painter, Vec2 pixel);

/* The contents of a file. */
GBytes *chart_render(const Chart *chart, PaperKind kind, int width, int height, double zoom,
                     const Theme *theme, GError **error);
