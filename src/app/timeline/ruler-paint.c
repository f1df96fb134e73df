/* The look of the timeline's ruler. Each kind of mark has a shape of its own as well as a colour. */
#include "config.h"

#include "app/timeline/ruler-paint.h"

#include <glib/gi18n-lib.h>

#define MINUTE 60.0
#define HOUR 3600.0
#define DAY 86400.0

enum {
    LABEL_SPACING = 105,
    MARK_RADIUS = 4,
    MARK_SPACING = 5,
    IMPACT_HEIGHT = 6,
    HATCH_SPACING = 7,
    LONGEST_BOOKMARK = 140,
};

typedef struct {
    cairo_t *cr;
    const Timeline *timeline;
    RulerView view;
    const Theme *theme;
    PangoLayout *layout;
    double top, bottom; /* of the track */
} Ruler;

static void use_color(const Ruler *ruler, Color color)
{
    cairo_set_source_rgba(ruler->cr, color.red, color.green, color.blue, color.alpha);
}

/* Kept near the widget, since cairo's coordinates are small. */
static double x_of(const Ruler *ruler, double step)
{
    return round(CLAMP(ruler_x(ruler->view, step), -1000, ruler->view.width + 1000));
}

static void fill_box(const Ruler *ruler, double left, double top, double width, double height, Color color)
{
    use_color(ruler, color);
    cairo_rectangle(ruler->cr, left, top, width, height);
    cairo_fill(ruler->cr);
}

static double measure_text(const Ruler *ruler, const char *text)
{
    int width;
    pango_layout_set_text(ruler->layout, text, -1);
    pango_layout_get_pixel_size(ruler->layout, &width, NULL);
    return width;
}

static void show_measured_text(const Ruler *ruler, double x, double y, Color color)
{
    use_color(ruler, color);
    cairo_move_to(ruler->cr, x, y);
    pango_cairo_show_layout(ruler->cr, ruler->layout);
}

/* Words */

char *format_clock_time(const Timeline *timeline, int step)
{
    double time = timeline_time_at(timeline, step);
    double tick = timeline_time_at(timeline, step + 1) - time;
    if (time >= DAY || tick >= MINUTE)
        return g_strdup_printf(_("%.2f days"), time / DAY);

    int decimals = (int)CLAMP(ceil(-log10(tick) - 1e-6), 2, 9);
    double scale = pow(10, decimals);
    time = round(time * scale) / scale;
    int minutes = (int)(time / MINUTE);
    double seconds = time - minutes * MINUTE;
    return minutes < 60 ? g_strdup_printf("%02d:%0*.*f", minutes, decimals + 3, decimals, seconds)
                        : g_strdup_printf("%d:%02d:%0*.*f", minutes / 60, minutes % 60, decimals + 3,
                                          decimals, seconds);
}

static Marks marks_in(const Timeline *timeline, StepRange range, float *activity)
{
    const StepSummary *summaries = timeline_summaries(timeline);
    int last = MIN(range.last, timeline_end(timeline));
    Marks marks = 0;
    *activity = 0;
    for (int step = MAX(range.first, 0); step <= last; step++) {
        marks |= summaries[step].marks;
        *activity = MAX(*activity, summaries[step].activity);
    }
    return marks;
}

typedef struct {
    Marks mark;
    const char *label;
    Hue hue;
    int corners;  /* of its symbol */
    double waist; /* how far in, as a share of the radius, every other corner lies */
    double turn;
} MarkStyle;

/* Impacts are too many for symbols, and are ticks along the bottom. */
static const MarkStyle mark_styles[] = {
    {MARK_IMPACT, N_("Impact"), HUE_ORANGE},
    {MARK_GRAB, N_("Grab or throw"), HUE_TEAL, 16, 1, 0},
    {MARK_KEY, N_("Key press"), HUE_GREEN, 3, 1, G_PI / 2},
    {MARK_EDIT, N_("Edit"), HUE_PURPLE, 4, 1, 0},
    {MARK_RULE, N_("Rule fired"), HUE_BLUE, 10, 0.5, G_PI / 2},
    {MARK_BREAK, N_("Broken joint"), HUE_RED, 8, 0.3, G_PI / 4},
};

char *ruler_describe(const Timeline *timeline, int step, StepRange near)
{
    g_autofree char *time = format_clock_time(timeline, step);
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("%s, step %d"), time, step);

    float activity;
    Marks marks = marks_in(timeline, near, &activity);
    for (size_t i = 0; i < G_N_ELEMENTS(mark_styles); i++) {
        if (marks & mark_styles[i].mark)
            g_string_append_printf(text, "\n%s", _(mark_styles[i].label));
    }
    if (marks & MARK_INEXACT)
        g_string_append_printf(text, "\n%s", _("Inexact"));
    int count;
    const Bookmark *bookmarks = timeline_bookmarks(timeline, &count);
    for (int i = 0; i < count; i++) {
        if (bookmarks[i].step >= near.first && bookmarks[i].step <= near.last)
            g_string_append_printf(text, "\n%s", bookmarks[i].name);
    }
    return g_string_free(text, FALSE);
}

/* Ticks */

/* The first of 1, 2, 5, 10, 20… times any power of ten that is not below `least`. */
static double round_up_nicely(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* How far a label that starts at `x` may reach before the edge or a bookmark's flag would cut it. */
static double label_limit(const Ruler *ruler, double x)
{
    int count;
    const Bookmark *bookmarks = timeline_bookmarks(ruler->timeline, &count);
    for (int i = 0; i < count; i++) {
        if (x_of(ruler, bookmarks[i].step) >= x)
            return fmin(x_of(ruler, bookmarks[i].step), ruler->view.width);
    }
    return ruler->view.width;
}

static void paint_tick(const Ruler *ruler, double step, const char *time)
{
    double x = x_of(ruler, step);
    fill_box(ruler, x, 2, 1, ruler->top - 2, ruler->theme->faint_ink);
    fill_box(ruler, x, ruler->top, 1, ruler->bottom - ruler->top, color_fade(ruler->theme->ink, 0.1));

    double width = measure_text(ruler, time);
    double limit = label_limit(ruler, x);
    if (x + 4 + width > limit)
        return;
    show_measured_text(ruler, x + 4, 0, ruler->theme->ink);
    g_autofree char *number = g_strdup_printf("· %.0f", step);
    if (x + 8 + width + measure_text(ruler, number) <= limit)
        show_measured_text(ruler, x + 8 + width, 0, ruler->theme->faint_ink);
}

/* Rounded to a tenth or less of the `interval` between labels. */
static char *format_tick(double time, double interval, double unit)
{
    double grain = pow(10, floor(log10(interval / unit)) - 1);
    double amount = round(time / unit / grain) * grain;
    return unit == DAY      ? g_strdup_printf(_("%.9g d"), amount)
           : unit == HOUR   ? g_strdup_printf(_("%.9g h"), amount)
           : unit == MINUTE ? g_strdup_printf(_("%.9g min"), amount)
                            : g_strdup_printf(_("%.9g s"), amount);
}

/* Close up, ticks fall on round steps, and otherwise on round times. */
static void paint_ticks(const Ruler *ruler)
{
    RulerView view = ruler->view;
    const Timeline *timeline = ruler->timeline;
    int first = (int)view.first, last = (int)ceil(view.first + view.span);
    double labels = fmax(view.width / (LABEL_SPACING * fmax(ruler->top / 15, 1)), 1);
    double from = timeline_time_at(timeline, first), to = timeline_time_at(timeline, last);
    double least = (to - from) / labels;
    double unit = least > DAY / 2 ? DAY : least > HOUR / 2 ? HOUR : least > MINUTE / 3 ? MINUTE : 1;

    if (view.span * 4 <= view.width) {
        int stride = (int)round_up_nicely(fmax(view.span / labels, 1));
        for (int step = first; step <= last; step++)
            fill_box(ruler, x_of(ruler, step), ruler->top - 2, 1, 2, ruler->theme->faint_ink);
        for (int step = first / stride * stride; step <= last; step += stride) {
            g_autofree char *text = format_tick(timeline_time_at(timeline, step), least, unit);
            paint_tick(ruler, step, text);
        }
        return;
    }
    double interval = round_up_nicely(least / unit) * unit;
    for (int i = 0; i <= (int)labels + 1; i++) {
        double time = (floor(from / interval) + i) * interval;
        g_autofree char *text = format_tick(time, interval, unit);
        paint_tick(ruler, timeline_step_at(timeline, time), text);
    }
}

/* The track */

/* What one column of pixels covers. */
typedef struct {
    Marks marks; /* of the steps that fall in it */
    bool recorded, inexact;
    float activity;
} Column;

static Column *sum_up_columns(const Ruler *ruler, int count, float *peak)
{
    Column *columns = g_new0(Column, count);
    *peak = 0;
    for (int x = 0; x < count; x++) {
        double from = ruler_step(ruler->view, x - 0.5), to = ruler_step(ruler->view, x + 0.5);
        StepRange range = {(int)ceil(from), (int)ceil(to) - 1};
        Column *column = &columns[x];
        column->marks = marks_in(ruler->timeline, range, &column->activity);

        /* Between two steps, the column shows the step that leads across it. */
        Marks cover = column->marks;
        if (range.last < range.first && range.first > 0)
            cover = marks_in(ruler->timeline, (StepRange){range.first, range.first}, &column->activity);
        column->recorded = (cover & MARK_RECORDED) != 0;
        column->inexact = (cover & MARK_INEXACT) != 0;
        *peak = MAX(*peak, column->activity);
    }
    return columns;
}

static void paint_activity(const Ruler *ruler, const Column *columns, int count, float peak)
{
    Color blue = ruler->theme->hues[HUE_BLUE];
    for (int x = 0, start = 0; x <= count; x++) {
        if (x < count && columns[x].recorded)
            continue;
        if (x > start)
            fill_box(ruler, start, ruler->top, x - start, ruler->bottom - ruler->top, color_fade(blue, 0.16));
        start = x + 1;
    }
    /* The root of an energy goes with speed, which is what the eye judges. */
    double room = ruler->bottom - ruler->top - 2 * MARK_RADIUS - 2;
    cairo_move_to(ruler->cr, 0, ruler->bottom);
    for (int x = 0; x < count && peak > 0; x++)
        cairo_line_to(ruler->cr, x + 0.5, ruler->bottom - room * sqrtf(columns[x].activity / peak));
    cairo_line_to(ruler->cr, count, ruler->bottom);
    use_color(ruler, color_fade(blue, 0.45));
    cairo_fill(ruler->cr);
}

/* Hatches the runs of inexact steps. The shortest is still wide enough to be seen. */
static void paint_inexact(const Ruler *ruler, const Column *columns, int count)
{
    cairo_t *cr = ruler->cr;
    double height = ruler->bottom - ruler->top;
    cairo_save(cr);
    for (int x = 0, start = 0; x <= count; x++) {
        if (x < count && columns[x].inexact)
            continue;
        if (x > start)
            cairo_rectangle(cr, start, ruler->top, MAX(x - start, HATCH_SPACING / 2), height);
        start = x + 1;
    }
    if (cairo_has_current_point(cr)) {
        Color color = ruler->theme->hues[HUE_YELLOW];
        cairo_clip(cr);
        use_color(ruler, color_fade(color, 0.25));
        cairo_paint(cr);
        for (int x = -RULER_TRACK_HEIGHT; x < count; x += HATCH_SPACING) {
            cairo_move_to(cr, x, ruler->bottom);
            cairo_rel_line_to(cr, height, -height);
        }
        use_color(ruler, color);
        cairo_set_line_width(cr, 1.25);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}

static void trace_mark(const Ruler *ruler, const MarkStyle *style, double x)
{
    if (style->corners == 0) {
        cairo_rectangle(ruler->cr, x, ruler->bottom - IMPACT_HEIGHT, 2, IMPACT_HEIGHT);
        return;
    }
    double radius = style->corners == 16 ? MARK_RADIUS - 0.5 : MARK_RADIUS + 1;
    cairo_new_sub_path(ruler->cr);
    for (int i = 0; i < style->corners; i++) {
        double angle = style->turn + 2 * G_PI * i / style->corners;
        double reach = i % 2 == 1 ? radius * style->waist : radius;
        cairo_line_to(ruler->cr, x + 0.5 + reach * cos(angle),
                      ruler->top + MARK_RADIUS + 2 + reach * sin(angle));
    }
    cairo_close_path(ruler->cr);
}

static void paint_marks(const Ruler *ruler, const Column *columns, int count, const MarkStyle *style)
{
    for (int x = 0; x < count; x++) {
        if (columns[x].marks & style->mark) {
            trace_mark(ruler, style, x);
            x += style->corners == 0 ? 2 : MARK_SPACING;
        }
    }
    use_color(ruler, ruler->theme->hues[style->hue]);
    cairo_fill(ruler->cr);
}

static void paint_track(const Ruler *ruler)
{
    int count = (int)ruler->view.width;
    float peak;
    g_autofree Column *columns = sum_up_columns(ruler, count, &peak);
    fill_box(ruler, 0, ruler->top, count, ruler->bottom - ruler->top,
             color_fade(ruler->theme->ink, ruler->theme->high_contrast ? 0.15 : 0.06));
    paint_activity(ruler, columns, count, peak);
    paint_inexact(ruler, columns, count);
    for (size_t i = 0; i < G_N_ELEMENTS(mark_styles); i++)
        paint_marks(ruler, columns, count, &mark_styles[i]);
}

/* What lies over it */

static void paint_dashed_range(const Ruler *ruler, StepRange range, double y, double dash, Color color)
{
    use_color(ruler, color);
    cairo_set_line_width(ruler->cr, 2);
    cairo_set_dash(ruler->cr, &dash, 1, 0);
    cairo_move_to(ruler->cr, x_of(ruler, range.first), y);
    cairo_line_to(ruler->cr, x_of(ruler, range.last), y);
    cairo_stroke(ruler->cr);
    cairo_set_dash(ruler->cr, NULL, 0, 0);
}

static void paint_loop(const Ruler *ruler, StepRange loop)
{
    double left = x_of(ruler, loop.first), right = x_of(ruler, loop.last);
    double height = ruler->bottom - ruler->top;
    Color ink = ruler->theme->ink;
    fill_box(ruler, left, ruler->top, right - left, height, color_fade(ruler->theme->hues[HUE_BLUE], 0.22));
    for (int side = 0; side < 2; side++) {
        fill_box(ruler, side == 0 ? left : right - 1, ruler->top, 2, height, ink);
        fill_box(ruler, side == 0 ? left : right - 5, ruler->top, 6, 2, ink);
        fill_box(ruler, side == 0 ? left : right - 5, ruler->bottom - 2, 6, 2, ink);
    }
}

static void paint_bookmarks(const Ruler *ruler)
{
    int count;
    const Bookmark *bookmarks = timeline_bookmarks(ruler->timeline, &count);
    pango_layout_set_ellipsize(ruler->layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(ruler->layout, TRUE);
    pango_layout_set_auto_dir(ruler->layout, FALSE);
    for (int i = 0; i < count; i++) {
        double x = x_of(ruler, bookmarks[i].step);
        double next = i + 1 < count ? x_of(ruler, bookmarks[i + 1].step) : ruler->view.width;
        double room = MIN(next - x - 10, LONGEST_BOOKMARK);
        if (x < -LONGEST_BOOKMARK || x > ruler->view.width)
            continue;
        fill_box(ruler, x, 0, 1, ruler->bottom, ruler->theme->ink);
        pango_layout_set_width(ruler->layout, (int)room * PANGO_SCALE);
        double width = room >= 16 ? measure_text(ruler, bookmarks[i].name) : 0;
        fill_box(ruler, x, 0, width + 8, ruler->top - 1, ruler->theme->ink);
        if (width > 0)
            show_measured_text(ruler, x + 4, 0, ruler->theme->background);
    }
}

static void paint_playhead(const Ruler *ruler)
{
    double x = x_of(ruler, timeline_destination(ruler->timeline));
    fill_box(ruler, x - 0.5, ruler->top - 4, 2, ruler->bottom - ruler->top + 4, ruler->theme->warning);
    cairo_move_to(ruler->cr, x - 5.5, ruler->top - 6);
    cairo_rel_line_to(ruler->cr, 12, 0);
    cairo_rel_line_to(ruler->cr, -6, 8);
    cairo_fill(ruler->cr);
}

void ruler_paint(cairo_t *cr, const Timeline *timeline, RulerView view, double height, const Theme *theme,
                 PangoLayout *layout)
{
    Ruler ruler = {cr, timeline, view, theme, layout, height - RULER_TRACK_HEIGHT, height};
    StepRange range;
    paint_track(&ruler);
    paint_ticks(&ruler);
    if (timeline_loop(timeline, &range))
        paint_loop(&ruler, range);
    if (timeline_ghost_range(timeline, &range))
        paint_dashed_range(&ruler, range, ruler.top + RULER_TRACK_HEIGHT / 2.0, 5, theme->faint_ink);
    if (timeline_diverged_at(timeline) >= 0)
        paint_dashed_range(&ruler, (StepRange){timeline_diverged_at(timeline), timeline_end(timeline)},
                           ruler.top + 1, 2, theme->warning);
    paint_bookmarks(&ruler);
    paint_playhead(&ruler);
}
