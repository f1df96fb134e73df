/* Rulers and protractors. */
#include "render/objects/extent.h"
#include "render/objects/stage.h"
#include "render/paint/clip.h"
#include "render/paint/quantity-text.h"
#include "render/paint/text.h"

static void draw_reading(const Stage *stage, const Figure *figure, const char *text, Vec2 pixel, Vec2 outward)
{
    paint_text(stage->painter, text, pixel,
               (TextStyle){.align = {0.5 - 0.5 * outward.x, 0.5 - 0.5 * outward.y},
                           .color = figure->color,
                           .bold = true,
                           .backing = BACKING_CARD});
}

/* Graduated from a, in the decade that leaves at least five pixels between marks. */
static void draw_graduation(const Stage *stage, Vec2 a, Vec2 start, Vec2 end, Vec2 side, Pen pen)
{
    double pitch = pow(10, ceil(log10(5 / stage->scale))) * stage->scale;
    double skipped = vec2_distance(a, start), first = ceil(skipped / pitch),
           length = vec2_distance(start, end);
    Vec2 along = vec2_unit_or(vec2_sub(end, start), vec2(1, 0));
    for (int i = 0; i <= length / pitch; i++) {
        double mark = first + i, offset = mark * pitch - skipped;
        Vec2 root = vec2_add_scaled(start, along, offset);
        double height = fmod(mark, 10) == 0 ? 9 : fmod(mark, 5) == 0 ? 6.5 : 4;
        if (offset <= length)
            brush_line(&stage->brush, root, vec2_add_scaled(root, side, -height), pen);
    }
}

void draw_ruler(const Stage *stage, const Figure *figure)
{
    Vec2 from, to;
    shown_ends(stage->simulation, figure->object, &from, &to);
    const Camera *camera = &stage->painter->camera;
    Vec2 a = stage_pixel(stage, from), b = stage_pixel(stage, to), start = a, end = b;
    if (!clip_segment((Aabb){{0, 0}, {camera->width, camera->height}}, &start, &end))
        return;
    Vec2 up = vec2_left(vec2_unit_or(vec2_sub(b, a), vec2(1, 0)));
    if (up.y > 0)
        up = vec2_negate(up);

    Pen pen = {figure->color, 1.5};
    brush_line(&stage->brush, start, end, pen);
    draw_graduation(stage, a, start, end, up, (Pen){color_fade(figure->color, 0.7), 1});
    brush_line(&stage->brush, vec2_add_scaled(a, up, 6), vec2_add_scaled(a, up, -11), pen);
    brush_line(&stage->brush, vec2_add_scaled(b, up, 6), vec2_add_scaled(b, up, -11), pen);
    g_autofree char *reading = format_length(vec2_distance(from, to));
    draw_reading(stage, figure, reading, vec2_add_scaled(vec2_lerp(start, end, 0.5), up, 6), up);
}

static Vec2 seen_direction(double angle)
{
    return vec2(cos(angle), -sin(angle));
}

void draw_protractor(const Stage *stage, const Figure *figure)
{
    const Painter *painter = stage->painter;
    Vec2 vertex = figure->object->gauge.vertex, a, b;
    shown_ends(stage->simulation, figure->object, &a, &b);
    Vec2 center = stage_pixel(stage, vertex), arm_a = vec2_sub(a, vertex), arm_b = vec2_sub(b, vertex);
    Pen pen = {figure->color, 1.25}, arm = {figure->color, 1.25, LINE_DASHED};
    paint_line(painter, center, stage_pixel(stage, a), arm);
    paint_line(painter, center, stage_pixel(stage, b), arm);

    double start = atan2(arm_a.y, arm_a.x), sweep = atan2(vec2_cross(arm_a, arm_b), vec2_dot(arm_a, arm_b));
    double radius = CLAMP(0.7 * MIN(vec2_length(arm_a), vec2_length(arm_b)) * stage->scale, 18, 70);
    if (!painter_sees(painter, center, radius) || !isfinite(sweep))
        return;
    cairo_move_to(painter->cr, center.x, center.y);
    cairo_arc(painter->cr, center.x, center.y, radius, -MAX(start, start + sweep),
              -MIN(start, start + sweep));
    painter_fill(painter, color_fade(figure->color, 0.1));
    paint_turning_arrow(painter, center, radius, start, sweep, pen);
    double degrees = sweep * 180 / G_PI;
    for (int mark = 10; mark < fabs(degrees); mark += 10) {
        Vec2 outward = seen_direction(start + copysign(mark * G_PI / 180, sweep));
        brush_line(&stage->brush, vec2_add_scaled(center, outward, radius),
                   vec2_add_scaled(center, outward, radius - (mark % 30 == 0 ? 7 : 4)),
                   (Pen){figure->color, 1});
    }
    paint_dot(painter, center, 2.5, figure->color);

    g_autofree char *reading = g_strdup_printf("%s%.1f°", degrees < -0.05 ? "−" : "", fabs(degrees));
    Vec2 outward = seen_direction(start + sweep / 2);
    draw_reading(stage, figure, reading, vec2_add_scaled(center, outward, radius + 7), outward);
}
