/* Images, and the placeholders of those that cannot be read. */
#include "render/objects/extent.h"
#include "render/objects/stage.h"
#include "render/paint/pictures.h"
#include "render/paint/text.h"

/* pixman's transforms are 16.16 fixed point, and a failed one would stop the whole frame. */
#define LONGEST_SIDE 1e6

static void draw_placeholder(const Stage *stage, const Image *image, const Vec2 corners[4])
{
    const Painter *painter = stage->painter;
    Color color = stage->theme->faint_ink;
    path_polygon(painter, corners, 4, POSE_IDENTITY);
    painter_fill_and_stroke(painter, color_fade(color, 0.05), (Pen){color_fade(color, 0.5), 1, LINE_DASHED});
    path_segment(painter, corners[0], corners[2]);
    path_segment(painter, corners[1], corners[3]);
    painter_stroke(painter, (Pen){color_fade(color, 0.15), 1});

    double width = vec2_distance(corners[0], corners[1]) * stage->scale;
    if (image->file == NULL || width < 70)
        return;
    g_autofree char *name = g_path_get_basename(image->file);
    paint_text(painter, name, stage_pixel(stage, vec2_lerp(corners[0], corners[2], 0.5)),
               (TextStyle){
                   .align = ALIGN_CENTER, .color = color, .size = 11, .width = width - 8, .ellipsize = true});
}

static void draw_picture(const Stage *stage, const Image *image, cairo_surface_t *picture,
                         const Vec2 corners[4])
{
    Vec2 origin = stage_pixel(stage, corners[image->flip ? 2 : 3]);
    Vec2 across = vec2_sub(stage_pixel(stage, corners[image->flip ? 3 : 2]), origin);
    Vec2 down = vec2_sub(stage_pixel(stage, corners[image->flip ? 1 : 0]), origin);
    double shorter = MIN(vec2_length(across), vec2_length(down));
    if (!(shorter >= 1 && MAX(vec2_length(across), vec2_length(down)) < LONGEST_SIDE))
        return;
    int width = cairo_image_surface_get_width(picture), height = cairo_image_surface_get_height(picture);
    cairo_t *cr = stage->painter->cr;
    cairo_save(cr);
    path_polygon(stage->painter, corners, 4, POSE_IDENTITY);
    cairo_clip(cr);
    cairo_transform(cr, &(cairo_matrix_t){across.x / width, across.y / width, down.x / height,
                                          down.y / height, origin.x, origin.y});
    cairo_set_source_surface(cr, picture, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    /* The better filter reads every pixel of the file, which only a small one can afford on each frame. */
    cairo_pattern_set_filter(cairo_get_source(cr),
                             width * height <= 512 * 512 ? CAIRO_FILTER_GOOD : CAIRO_FILTER_BILINEAR);
    cairo_paint_with_alpha(cr, image->opacity);
    cairo_restore(cr);
}

void draw_image(const Stage *stage, const Figure *figure)
{
    const Image *image = &figure->object->image;
    Vec2 corners[4];
    shown_image_corners(stage->simulation, figure->object, corners);
    if (!aabb_overlaps(stage->view, convex_bounds(&(Convex){.points = corners, .count = 4}, POSE_IDENTITY)))
        return;
    g_autoptr(cairo_surface_t) picture = picture_load(simulation_scene(stage->simulation), image);
    if (picture != NULL)
        draw_picture(stage, image, picture, corners);
    else
        draw_placeholder(stage, image, corners);
}
