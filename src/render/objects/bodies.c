/* Bodies, particles and gas. */
#include "render/objects/stage.h"

#define HATCH_SPACING 9.0

/* Hatching takes a clip and many lines, which is too slow for a level built of tiles. */
#define MOST_HATCHED_BODIES 64

/* In a crowd, a concave shape of fewer pixels than this is drawn in convex pieces. */
#define LARGEST_PIECED 40.0

/* A particle of more pixels than this is a wheel, with its links drawn over it. */
#define LARGEST_DOT 9.0

static double least_radius(const Stage *stage)
{
    return stage_is_crowded(stage) ? 1 : 2.5;
}

/* Outlines thin out with their shapes, so that a distant crowd keeps its colours. */
static Pen edge_pen(const Stage *stage, const Figure *figure)
{
    double most = stage->theme->high_contrast ? 2 : 1.5;
    return (Pen){figure->edge, MIN(figure->girth * stage->scale / 11, most)};
}

static bool is_solid(const Part *part)
{
    return part->kind != SHAPE_SURFACE && !part->sensor;
}

static void draw_pieces(const Stage *stage, const Part *part, Pose pose, Color fill, Pen edge)
{
    Convex piece = {.points = (Vec2 *)part->piece_corners->data};
    for (guint i = 0; i < part->piece_counts->len; i++, piece.points += piece.count) {
        piece.count = g_array_index(part->piece_counts, int, i);
        brush_convex(&stage->brush, &piece, pose, fill, edge);
    }
}

static void draw_part(const Stage *stage, const Part *part, Pose pose, Color fill, Pen edge)
{
    if (part->piece_counts != NULL && stage->brush.direct && stage_is_crowded(stage) && fill.alpha == 1 &&
        vec2_length(aabb_size(part->bounds)) * stage->scale < LARGEST_PIECED) {
        /* The direct path knows only convex shapes. The second coat hides their seams. */
        draw_pieces(stage, part, pose, edge.color, (Pen){edge.color, 1.6 * edge.width});
        draw_pieces(stage, part, pose, fill, NO_EDGE);
    } else if (part->concave) {
        path_polygon(stage->painter, part->core.points, part->core.count, pose);
        painter_fill_and_stroke(stage->painter, fill, edge);
    } else {
        brush_convex(&stage->brush, &part->core, pose, fill, edge);
    }
}

static void draw_solids(const Stage *stage, const Figure *figure, Color fill, Pen edge)
{
    for (int i = 0; i < figure->part_count; i++)
        if (is_solid(&figure->parts[i]))
            draw_part(stage, &figure->parts[i], figure->pose, fill, edge);
}

static void draw_spoke(const Stage *stage, const Part *part, Pose pose, Pen edge)
{
    if (part->core.radius * stage->scale < 3.5)
        return;
    edge.color.alpha *= 0.7;
    brush_line(&stage->brush, stage_pixel(stage, pose_apply(pose, part->core.points[0])),
               stage_pixel(stage, pose_apply(pose, part->spoke)), edge);
}

/* As in a textbook, what is fixed is hatched. */
static void draw_hatching(const Stage *stage, const Figure *figure)
{
    const Painter *painter = stage->painter;
    cairo_save(painter->cr);
    for (int i = 0; i < figure->part_count; i++)
        if (is_solid(&figure->parts[i]))
            path_convex(painter, &figure->parts[i].core, figure->pose);
    cairo_clip(painter->cr);
    Aabb box;
    cairo_clip_extents(painter->cr, &box.low.x, &box.low.y, &box.high.x, &box.high.y);
    Vec2 origin = stage_pixel(stage, figure->pose.position), size = aabb_size(box);
    double start = box.low.x - fmod(box.low.x + box.low.y - origin.x - origin.y, HATCH_SPACING);
    for (int i = 0; i * HATCH_SPACING < size.x + size.y; i++) {
        cairo_move_to(painter->cr, start + i * HATCH_SPACING, box.low.y);
        cairo_rel_line_to(painter->cr, -size.y, size.y);
    }
    painter_stroke(painter, (Pen){color_fade(figure->edge, 0.22), 1});
    cairo_restore(painter->cr);
}

static void path_square(const Painter *painter, Vec2 center, double half, double angle)
{
    double reach = half / painter->camera.scale;
    const Vec2 corners[] = {{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}};
    path_polygon(painter, corners, 4, pose_make(center, angle));
}

/* A diamond is kinematic, a square cannot turn, and a dot is pinned. */
static void draw_marks(const Stage *stage, const Figure *figure)
{
    double size = MIN(0.2 * figure->girth * stage->scale, 5.5);
    if (size < 2 || figure->index == NO_BODY)
        return;
    const BodyParameters *parameters = &figure->object->body.parameters;
    Vec2 center = world_body_center(stage->world, figure->index);
    Color face = color_from_rgb(0xffffff), line = color_mix(figure->color, color_from_rgb(0), 0.65);
    bool kinematic = parameters->motion == MOTION_KINEMATIC;
    if (kinematic || parameters->lock_rotation)
        path_square(stage->painter, center, kinematic ? 0.7 * size : 0.9 * size, kinematic ? G_PI_4 : 0);
    else
        path_circle(stage->painter, center, size / stage->scale);
    painter_fill_and_stroke(stage->painter, face, (Pen){line, 1.25});
    if (!kinematic && parameters->lock_position)
        paint_dot(stage->painter, stage_pixel(stage, center), 0.42 * size, line);
}

static void draw_sensors_and_surfaces(const Stage *stage, const Figure *figure)
{
    const Theme *theme = stage->theme;
    bool plain = figure->fixed && !figure->object->color.given;
    for (int i = 0; i < figure->part_count; i++) {
        const Part *part = &figure->parts[i];
        Color color = plain ? (part->sensor ? theme->hues[HUE_GREEN] : theme->faint_ink) : figure->color;
        if (part->kind == SHAPE_SURFACE && part->sensor)
            draw_surface(stage, part, figure->pose, (Pen){color, 1.5, LINE_DASHED}, color_fade(color, 0));
        else if (part->kind == SHAPE_SURFACE)
            draw_surface(stage, part, figure->pose, (Pen){color_mix(color, theme->ink, 0.3), 2}, color);
        else if (part->sensor)
            draw_part(stage, part, figure->pose, color_fade(color, 0.14), (Pen){color, 1.5, LINE_DASHED});
    }
}

static void draw_bare_body(const Stage *stage, const Figure *figure)
{
    Vec2 center = stage_pixel(stage, figure->pose.position);
    Vec2 arm = camera_flip(rotation_apply(figure->pose.rotation, vec2(5, 0)));
    Pen pen = {stage->theme->faint_ink, 1.25};
    brush_line(&stage->brush, vec2_sub(center, arm), vec2_add(center, arm), pen);
    brush_line(&stage->brush, vec2_sub(center, vec2_left(arm)), vec2_add(center, vec2_left(arm)), pen);
}

static bool draw_as_speck(const Stage *stage, const Figure *figure, Pose pose, Color color)
{
    double least = least_radius(stage);
    if (figure->reach * stage->scale >= least)
        return false;
    brush_disc(&stage->brush, stage_pixel(stage, pose.position), least, color, NO_EDGE);
    return true;
}

void draw_body(const Stage *stage, const Figure *figure)
{
    if (!stage_sees(stage, figure->pose.position, figure->reach))
        return;
    if (figure->part_count == 0) {
        draw_bare_body(stage, figure);
        return;
    }
    if (draw_as_speck(stage, figure, figure->pose, figure->color))
        return;

    Pen edge = edge_pen(stage, figure);
    if (figure->part_count == 1 || figure->color.alpha < 1) {
        draw_solids(stage, figure, figure->color, edge);
    } else {
        /* Glued shapes get one outline: the second coat hides the seams of the first. */
        draw_solids(stage, figure, figure->edge, (Pen){figure->edge, 2.6 * edge.width});
        draw_solids(stage, figure, figure->color, (Pen){figure->color, 0.7 * edge.width});
    }
    bool all_solid = true;
    for (int i = 0; i < figure->part_count; i++) {
        const Part *part = &figure->parts[i];
        all_solid &= is_solid(part);
        if (part->kind == SHAPE_CIRCLE && !part->sensor && !figure->fixed)
            draw_spoke(stage, part, figure->pose, edge);
    }
    if (figure->fixed && stage->figures->static_count <= MOST_HATCHED_BODIES)
        draw_hatching(stage, figure);
    if (!all_solid)
        draw_sensors_and_surfaces(stage, figure);
    if (figure->marked)
        draw_marks(stage, figure);
}

void draw_silhouette(const Stage *stage, const Figure *figure, Pose pose, Color fill, Pen edge)
{
    if (!stage_sees(stage, pose.position, figure->reach) ||
        draw_as_speck(stage, figure, pose, color_fade(figure->color, edge.color.alpha)))
        return;
    if (figure->class == OBJECT_PARTICLE)
        brush_disc(&stage->brush, stage_pixel(stage, pose.position), figure->reach * stage->scale, fill,
                   edge);
    for (int i = 0; i < figure->part_count; i++) {
        const Part *part = &figure->parts[i];
        if (part->kind == SHAPE_SURFACE)
            draw_surface(stage, part, pose, edge, color_fade(fill, 0));
        else
            draw_part(stage, part, pose, fill, edge);
        if (part->kind == SHAPE_CIRCLE)
            draw_spoke(stage, part, pose, edge);
    }
}

/* One that does not collide is hollow. */
static void draw_particle_disc(const Stage *stage, const Figure *figure, double radius)
{
    Vec2 center = stage_pixel(stage, figure->pose.position);
    if (figure->object->particle.parameters.collides || radius < 2)
        brush_disc(&stage->brush, center, radius, figure->color,
                   radius < 2 ? NO_EDGE : edge_pen(stage, figure));
    else
        brush_disc(&stage->brush, center, radius, color_mix(stage->theme->background, figure->color, 0.15),
                   (Pen){figure->color, 1.5});
}

void draw_particle(const Stage *stage, const Figure *figure)
{
    double radius = figure->reach * stage->scale;
    if (radius > LARGEST_DOT)
        draw_particle_disc(stage, figure, radius);
}

void draw_particle_core(const Stage *stage, const Figure *figure)
{
    if (!stage_sees(stage, figure->pose.position, 0))
        return;
    double radius = MAX(figure->reach * stage->scale, least_radius(stage));
    Vec2 center = stage_pixel(stage, figure->pose.position);
    if (radius <= LARGEST_DOT)
        draw_particle_disc(stage, figure, radius);
    if (figure->object->particle.parameters.pinned) {
        double size = MIN(radius + 1, 5);
        brush_disc(&stage->brush, center, size, stage->theme->background,
                   (Pen){stage->theme->ink, size / 3.5});
        brush_disc(&stage->brush, center, 0.42 * size, stage->theme->ink, NO_EDGE);
    } else if (radius > LARGEST_DOT) {
        brush_disc(&stage->brush, center, 2.5, figure->edge, NO_EDGE);
    }
}

void draw_gas(const Stage *stage, const Figure *figure)
{
    g_autoptr(GArray) ring = g_array_new(FALSE, FALSE, sizeof(Vec2));
    for (char **id = figure->object->gas.ring; id != NULL && *id != NULL; id++) {
        Vec2 point = simulation_pose(stage->simulation, *id).position;
        g_array_append_val(ring, point);
    }
    path_polygon(stage->painter, (Vec2 *)ring->data, (int)ring->len, POSE_IDENTITY);
    painter_fill(stage->painter, color_fade(figure->color, 0.45));
}
