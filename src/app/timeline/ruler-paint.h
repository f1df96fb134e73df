/* Paints a stretch of a timeline: ticks, activity, marks, bookmarks, the loop and the playhead. */
#pragma once

#include "render/paint/theme.h"
#include "simulation/timeline/timeline.h"

#include <pango/pangocairo.h>

enum {
    RULER_MARGIN = 8, /* so that the playhead's head shows whole at either end */
    RULER_TRACK_HEIGHT = 30,
};

/* Which steps lie where. */
typedef struct {
    double first; /* the step at the left margin */
    double span;  /* steps between the margins */
    double width;
} RulerView;

static inline double ruler_x(RulerView view, double step)
{
    return RULER_MARGIN + (step - view.first) / view.span * (view.width - 2 * RULER_MARGIN);
}

static inline double ruler_step(RulerView view, double x)
{
    return view.first + (x - RULER_MARGIN) / (view.width - 2 * RULER_MARGIN) * view.span;
}

/* `layout` gives the font, and its text is overwritten. The labels get what the track leaves of `height`. */
void ruler_paint(cairo_t *cr, const Timeline *timeline, RulerView view, double height, const Theme *theme,
                 PangoLayout *layout);

/* "00:04.35", with hours or days when there are any, and enough decimals to tell steps apart. */
char *format_clock_time(const Timeline *timeline, int step);

/* A line for each kind of mark and each bookmark in a range of steps, after the time of `step`. */
char *ruler_describe(const Timeline *timeline, int step, StepRange near);
