/* Curves on a pair of axes. */
#include "render/charts/chart.h"

#include "render/charts/axis.h"
#include "render/paint/brush.h"
#include "render/paint/quantity-text.h"
#include "render/paint/text.h"

#define MARGIN 10.0
#define LABEL_SIZE 11.0
#define SWATCH_WIDTH 20.0
#define MARKER_SPACING 110.0
#define MARKER_RADIUS 3.2
#define LIKE_SIZE 10.0 /* the greatest ratio at which a curve without a unit shares an axis */

typedef enum {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_COUNT,
} Side;

typedef struct {
    const Chart *chart;
    const Painter *painter;
    Aabb box; /* the pixels inside the axes */
    Axis x, y[SIDE_COUNT];
    const char *units[SIDE_COUNT]; /* NULL for a side without an axis */
    bool unitless_is_left;
    int series_count;
} Layout;

static void curve_free(gpointer data)
{
    Curve *curve = data;
    g_free(curve->name);
    g_free(curve->unit);
    g_array_unref(curve->points);
    g_free(curve);
}

Chart *chart_new(const char *x_name, const char *x_unit)
{
    Chart *chart = g_new(Chart, 1);
    *chart =
        (Chart){g_strdup(x_name), g_strdup(x_unit), g_ptr_array_new_with_free_func(curve_free), .cursor = -1};
    return chart;
}

void chart_free(Chart *chart)
{
    g_free(chart->x_name);
    g_free(chart->x_unit);
    g_ptr_array_unref(chart->curves);
    g_free(chart);
}

static const Curve *curve_at(const Chart *chart, guint index)
{
    return chart->curves->pdata[index];
}

static int count_series(const Chart *chart)
{
    int count = 0;
    for (guint i = 0; i < chart->curves->len; i++)
        count += !curve_at(chart, i)->replaced;
    return count;
}

static bool hue_is_free(const Chart *chart, Hue hue)
{
    for (guint i = 0; i < chart->curves->len; i++)
        if (((const Curve *)chart->curves->pdata[i])->hue == hue)
            return false;
    return true;
}

Curve *chart_add_curve(Chart *chart, const char *name, const char *unit)
{
    int series = count_series(chart);
    Hue hue = 0;
    while (hue < HUE_COUNT && !hue_is_free(chart, hue))
        hue++;
    Curve *curve = g_new(Curve, 1);
    *curve = (Curve){g_strdup(name), g_strdup(unit), g_array_new(FALSE, FALSE, sizeof(Vec2)), series,
                     hue < HUE_COUNT ? hue : (Hue)(series % HUE_COUNT)};
    g_ptr_array_add(chart->curves, curve);
    return curve;
}

void chart_prefer_hue(const Chart *chart, Curve *curve, Hue hue)
{
    if (hue_is_free(chart, hue))
        curve->hue = hue;
}

Curve *chart_add_replaced(Chart *chart, const Curve *original)
{
    Curve *curve = chart_add_curve(chart, original->name, original->unit);
    curve->series = original->series;
    curve->hue = original->hue;
    curve->replaced = true;
    return curve;
}

static Side side_of(const Layout *layout, const Curve *curve)
{
    bool is_left =
        *curve->unit == '\0' ? layout->unitless_is_left : g_str_equal(curve->unit, layout->units[SIDE_LEFT]);
    return is_left ? SIDE_LEFT : SIDE_RIGHT;
}

static Vec2 point_at(const Curve *curve, int index)
{
    return index >= 0 && index < (int)curve->points->len ? g_array_index(curve->points, Vec2, index)
                                                         : vec2(NAN, NAN);
}

static bool is_known(Vec2 point)
{
    return isfinite(point.x) && isfinite(point.y);
}

static Vec2 pixel_of(const Layout *layout, Side side, Vec2 point)
{
    Vec2 size = aabb_size(layout->box);
    return vec2(layout->box.low.x + size.x * axis_share(&layout->x, point.x),
                layout->box.high.y - size.y * axis_share(&layout->y[side], point.y));
}

static Color color_of(const Layout *layout, const Curve *curve)
{
    return layout->painter->theme.hues[curve->hue];
}

/* Series differ by marker as well as by colour: a disc, then polygons, filled and then hollow. */
static void draw_marker(const Layout *layout, const Curve *curve, Vec2 pixel)
{
    static const int corner_counts[] = {16, 4, 3, 4, 3};
    static const double turns[] = {0, G_PI_4, -G_PI_2, 0, G_PI_2};
    const Painter *painter = layout->painter;
    int shape = curve->series % (int)G_N_ELEMENTS(turns), corners = corner_counts[shape];
    double radius = MARKER_RADIUS * (shape == 0 ? 0.9 : 1.15);
    for (int i = 0; i < corners; i++) {
        double angle = turns[shape] + 2 * G_PI * i / corners;
        cairo_line_to(painter->cr, pixel.x + radius * cos(angle), pixel.y + radius * sin(angle));
    }
    cairo_close_path(painter->cr);
    bool hollow = curve->series / G_N_ELEMENTS(turns) % 2 == 1;
    painter_fill_and_stroke(painter, hollow ? painter->theme.background : color_of(layout, curve),
                            (Pen){color_of(layout, curve), 1});
}

/* Lays the legend out in rows, draws it if asked to, and returns its bottom. Room for a reading is the same
 * whatever it is, so that nothing shifts during playback. */
static double arrange_legend(const Layout *layout, bool draw)
{
    const Painter *painter = layout->painter;
    const Chart *chart = layout->chart;
    double row = 17 * painter->theme.text_scale, right = painter->camera.width - MARGIN - chart->legend_gap;
    Vec2 at = vec2(MARGIN, 6 + row / 2);
    TextStyle style = {.align = ALIGN_LEFT, .size = 11.5, .width = MAX(0.6 * right, 1), .ellipsize = true};
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = curve_at(chart, i);
        if (curve->replaced)
            continue;
        double name_width = text_bounds(painter, curve->name, vec2(0, 0), style).high.x;
        double reading_width = (chart->cursor >= 0 ? 52 : 0) + 7.0 * (double)g_utf8_strlen(curve->unit, -1);
        double width = SWATCH_WIDTH + 10 + name_width + reading_width * painter->theme.text_scale;
        if (at.x > MARGIN && at.x + width > right)
            at = vec2(MARGIN, at.y + row);
        if (at.y > painter->camera.height / 2.0)
            return at.y - row / 2;
        if (draw) {
            paint_line(painter, at, vec2(at.x + SWATCH_WIDTH, at.y), (Pen){color_of(layout, curve), 1.75});
            if (layout->series_count > 1 || chart->dotted)
                draw_marker(layout, curve, vec2(at.x + SWATCH_WIDTH / 2, at.y));
            Aabb name = paint_text(painter, curve->name, vec2(at.x + SWATCH_WIDTH + 5, at.y), style);
            g_autofree char *reading =
                chart->cursor >= 0 ? format_quantity(point_at(curve, chart->cursor).y, 4, curve->unit) : NULL;
            paint_text(painter, reading != NULL ? reading : curve->unit, vec2(name.high.x + 5, at.y),
                       (TextStyle){ALIGN_LEFT, color_of(layout, curve), .size = 11.5, .bold = true});
        }
        at.x += width + 14;
    }
    return at.y + row / 2;
}

static TextStyle label_style(const Painter *painter, Vec2 align)
{
    return (TextStyle){.align = align, .color = painter->theme.faint_ink, .size = LABEL_SIZE};
}

static double axis_width(const Layout *layout, Side side)
{
    double widest = 0;
    for (int i = 0; layout->units[side] != NULL && i < layout->y[side].tick_count; i++) {
        g_autofree char *label = axis_tick_label(&layout->y[side], i);
        widest = MAX(widest, text_bounds(layout->painter, label, vec2(0, 0),
                                         label_style(layout->painter, ALIGN_TOP_LEFT))
                                 .high.x);
    }
    double title = layout->units[side] != NULL && *layout->units[side] != '\0' ? 16 : 0;
    return 8 * ceil((widest + 4) / 8) + title * layout->painter->theme.text_scale;
}

static double largest_in_unit(const Chart *chart, const char *unit)
{
    double largest = 0;
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = curve_at(chart, i);
        for (int k = 0, count = g_str_equal(curve->unit, unit) ? (int)curve->points->len : 0; k < count; k++)
            if (is_known(point_at(curve, k)))
                largest = fmax(largest, fabs(point_at(curve, k).y));
    }
    return largest;
}

/* A formula's unit is seldom known. It is most often the theory for a measured curve, and on an axis of its
 * own it would seem to agree or to differ by chance. */
static void choose_left_unit(Layout *layout)
{
    const Chart *chart = layout->chart;
    const char *unit = "";
    for (guint i = 0; i < chart->curves->len && *unit == '\0'; i++)
        unit = curve_at(chart, i)->unit;
    double bare = largest_in_unit(chart, ""), measured = bare > 0 ? largest_in_unit(chart, unit) : 0;
    layout->units[SIDE_LEFT] = unit;
    layout->unitless_is_left = measured == 0 || fmax(bare, measured) <= LIKE_SIZE * fmin(bare, measured);
}

/* A third unit shares the right axis, which then has no title. */
static void find_ranges(Layout *layout, Aabb ranges[SIDE_COUNT])
{
    const Chart *chart = layout->chart;
    choose_left_unit(layout);
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = curve_at(chart, i);
        Side side = side_of(layout, curve);
        if (side == SIDE_RIGHT)
            layout->units[side] = layout->units[side] == NULL || g_str_equal(layout->units[side], curve->unit)
                                      ? curve->unit
                                      : "";
        for (guint k = 0; k < curve->points->len; k++)
            if (is_known(point_at(curve, (int)k)))
                ranges[side] = aabb_include(ranges[side], point_at(curve, (int)k));
    }
}

static Layout lay_out(const Chart *chart, const Painter *painter)
{
    Layout layout = {.chart = chart, .painter = painter, .series_count = count_series(chart)};
    Aabb ranges[SIDE_COUNT] = {AABB_EMPTY, AABB_EMPTY};
    find_ranges(&layout, ranges);

    double text_scale = painter->theme.text_scale;
    layout.box.low.y = round(arrange_legend(&layout, false) + 7);
    layout.box.high.y = round(MAX(painter->camera.height - 36 * text_scale, layout.box.low.y + 1));
    double height = aabb_size(layout.box).y / text_scale;
    for (Side side = 0; side < SIDE_COUNT; side++)
        layout.y[side] =
            axis_make(ranges[side].low.y, ranges[side].high.y, (int)CLAMP(height / 20, 3, 10), true);
    layout.box.low.x = round(MARGIN + axis_width(&layout, SIDE_LEFT));
    layout.box.high.x =
        round(MAX(painter->camera.width - MARGIN - axis_width(&layout, SIDE_RIGHT), layout.box.low.x + 1));
    Aabb both = aabb_union(ranges[SIDE_LEFT], ranges[SIDE_RIGHT]);
    layout.x =
        axis_make(both.low.x, both.high.x, (int)(aabb_size(layout.box).x / (70 * text_scale)), !chart->timed);
    return layout;
}

static Pen grid_pen(const Layout *layout, double value)
{
    return (Pen){color_fade(layout->painter->theme.grid, value == 0 ? 3 : 1), 1};
}

static void draw_x_axis(const Layout *layout)
{
    const Painter *painter = layout->painter;
    Aabb box = layout->box;
    for (int i = 0; i < layout->x.tick_count; i++) {
        double value = axis_tick(&layout->x, i),
               x = floor(pixel_of(layout, SIDE_LEFT, vec2(value, 0)).x) + 0.5;
        paint_line(painter, vec2(x, box.low.y), vec2(x, box.high.y + 3), grid_pen(layout, value));
        g_autofree char *label = axis_tick_label(&layout->x, i);
        paint_text(painter, label, vec2(x, box.high.y + 3), label_style(painter, ALIGN_TOP));
    }
    const Chart *chart = layout->chart;
    g_autofree char *title = *chart->x_unit != '\0' ? g_strdup_printf("%s (%s)", chart->x_name, chart->x_unit)
                                                    : g_strdup(chart->x_name);
    paint_text(painter, title, vec2(aabb_center(box).x, painter->camera.height - 4),
               label_style(painter, ALIGN_BOTTOM));
}

static void draw_y_axis(const Layout *layout, Side side)
{
    const Painter *painter = layout->painter;
    Aabb box = layout->box;
    bool left = side == SIDE_LEFT;
    for (int i = 0; i < layout->y[side].tick_count; i++) {
        double value = axis_tick(&layout->y[side], i),
               y = floor(pixel_of(layout, side, vec2(0, value)).y) + 0.5;
        paint_line(painter, vec2(left ? box.low.x - 3 : box.high.x + 3, y), vec2(box.high.x, y),
                   grid_pen(layout, left ? value : 0));
        g_autofree char *label = axis_tick_label(&layout->y[side], i);
        paint_text(painter, label, vec2(left ? box.low.x - 6 : box.high.x + 6, y),
                   label_style(painter, left ? ALIGN_RIGHT : ALIGN_LEFT));
    }
    Vec2 pivot = vec2(left ? MARGIN - 4 : painter->camera.width - MARGIN + 4, aabb_center(box).y);
    if (g_utf8_strlen(layout->units[side], -1) == 1) {
        paint_text(painter, layout->units[side], pivot,
                   label_style(painter, left ? ALIGN_LEFT : ALIGN_RIGHT));
        return;
    }
    /* Text is culled by where it would lie unturned, which is here. */
    cairo_save(painter->cr);
    cairo_translate(painter->cr, pivot.x, pivot.y);
    cairo_rotate(painter->cr, -G_PI_2);
    cairo_translate(painter->cr, -pivot.x, -pivot.y);
    paint_text(painter, layout->units[side], pivot, label_style(painter, left ? ALIGN_TOP : ALIGN_BOTTOM));
    cairo_restore(painter->cr);
}

/* The pixels of the unbroken stretch that starts at `*index`, which moves past it. Of the points in one
 * column of pixels only the first, the extremes and the last can show. */
static void gather_stretch(const Layout *layout, const Curve *curve, int *index, GArray *pixels)
{
    Side side = side_of(layout, curve);
    g_array_set_size(pixels, 0);
    while (is_known(point_at(curve, *index))) {
        Vec2 first = pixel_of(layout, side, point_at(curve, *index)), top = first, bottom = first,
             last = first;
        for (++*index; is_known(point_at(curve, *index)); ++*index) {
            Vec2 pixel = pixel_of(layout, side, point_at(curve, *index));
            if (floor(pixel.x) != floor(first.x))
                break;
            top = pixel.y < top.y ? pixel : top;
            bottom = pixel.y > bottom.y ? pixel : bottom;
            last = pixel;
        }
        bool rises = last.y < first.y;
        const Vec2 column[] = {first, rises ? bottom : top, rises ? top : bottom, last};
        for (gsize i = 0; i < G_N_ELEMENTS(column); i++)
            if (pixels->len == 0 ||
                vec2_distance(g_array_index(pixels, Vec2, pixels->len - 1), column[i]) > 1.2 ||
                (i == 3 && !is_known(point_at(curve, *index))))
                g_array_append_val(pixels, column[i]);
    }
    ++*index;
}

static void draw_stretch(const Brush *brush, const Vec2 *pixels, guint count, Pen pen)
{
    if (brush->direct && pen.style == LINE_SOLID) {
        for (guint i = 1; i < count; i++)
            brush_line(brush, pixels[i - 1], pixels[i], pen);
        return;
    }
    for (guint i = 0; i < count; i++)
        cairo_line_to(brush->painter->cr, pixels[i].x, pixels[i].y);
    painter_stroke(brush->painter, pen);
}

static void draw_markers(const Layout *layout, const Curve *curve)
{
    int count = (int)curve->points->len, markers = (int)(aabb_size(layout->box).x / MARKER_SPACING) + 1;
    double stagger = (curve->series + 0.5) / layout->series_count;
    if (layout->chart->dotted && count <= aabb_size(layout->box).x / 4)
        markers = count;
    else if (layout->series_count == 1)
        return;
    for (int i = 0; i < markers; i++) {
        Vec2 point = point_at(curve, (int)((i + stagger) * count / markers));
        if (is_known(point))
            draw_marker(layout, curve, pixel_of(layout, side_of(layout, curve), point));
    }
}

static void draw_curve(const Layout *layout, const Brush *brush, const Curve *curve)
{
    Pen pen = {color_of(layout, curve), 1.6};
    if (curve->replaced)
        pen = (Pen){color_fade(pen.color, 0.7), 1.25, LINE_DASHED};
    g_autoptr(GArray) pixels = g_array_new(FALSE, FALSE, sizeof(Vec2));
    for (int index = 0; index < (int)curve->points->len;) {
        gather_stretch(layout, curve, &index, pixels);
        draw_stretch(brush, (Vec2 *)pixels->data, pixels->len, pen);
    }
    if (!curve->replaced)
        draw_markers(layout, curve);
}

static void draw_cursor(const Layout *layout)
{
    const Painter *painter = layout->painter;
    const Chart *chart = layout->chart;
    if (chart->timed && chart->curves->len > 0) {
        double x = pixel_of(layout, SIDE_LEFT, point_at(curve_at(chart, 0), chart->cursor)).x;
        paint_line(painter, vec2(x, layout->box.low.y), vec2(x, layout->box.high.y),
                   (Pen){color_fade(painter->theme.ink, 0.65), 1.25});
    }
    for (guint i = 0; i < chart->curves->len; i++) {
        const Curve *curve = curve_at(chart, i);
        Vec2 point = point_at(curve, chart->cursor);
        if (!curve->replaced && is_known(point))
            paint_ring(painter, pixel_of(layout, side_of(layout, curve), point), 4, painter->theme.background,
                       (Pen){color_of(layout, curve), 2});
    }
}

void chart_draw(const Chart *chart, const Painter *painter)
{
    Layout layout = lay_out(chart, painter);
    cairo_rectangle(painter->cr, 0, 0, painter->camera.width, painter->camera.height);
    painter_fill(painter, painter->theme.background);
    arrange_legend(&layout, true);
    draw_x_axis(&layout);
    for (Side side = 0; side < SIDE_COUNT; side++)
        if (layout.units[side] != NULL)
            draw_y_axis(&layout, side);
    Vec2 size = aabb_size(layout.box);
    cairo_rectangle(painter->cr, layout.box.low.x + 0.5, layout.box.low.y + 0.5, size.x, size.y);
    painter_stroke(painter, (Pen){painter->theme.card_edge, 1});

    Brush brush = brush_begin(painter);
    for (int replaced = 1; replaced >= 0; replaced--)
        for (guint i = 0; i < chart->curves->len; i++)
            if (curve_at(chart, i)->replaced == replaced)
                draw_curve(&layout, &brush, curve_at(chart, i));
    brush_end(&brush);
    draw_cursor(&layout);
}

int chart_index_at(const Chart *chart, const Painter *painter, Vec2 pixel)
{
    Layout layout = lay_out(chart, painter);
    int best = -1;
    double nearest = INFINITY;
    for (int i = 0; chart->curves->len > 0 && i < (int)curve_at(chart, 0)->points->len; i++) {
        Vec2 here = pixel_of(&layout, SIDE_LEFT, point_at(curve_at(chart, 0), i));
        double distance = chart->timed ? fabs(here.x - pixel.x) : vec2_distance(here, pixel);
        if (distance < nearest) {
            nearest = distance;
            best = i;
        }
    }
    return best;
}

GBytes *chart_render(const Chart *chart, PaperKind kind, int width, int height, double zoom,
                     const Theme *theme, GError **error)
{
    g_autoptr(Paper) paper = paper_new(kind, width, height, zoom);
    chart_draw(chart,
               &(Painter){paper->cr, camera_make((int)ceil(width / zoom), (int)ceil(height / zoom)), *theme});
    return paper_finish(paper, error);
}
