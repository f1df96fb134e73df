/* What lies behind everything that moves, and its cache. */
#include "render/objects/backdrop.h"

static int count_leading(const Figures *figures)
{
    int count = 0;
    for (; count < figures->count; count++) {
        const Figure *figure = &figures->items[count];
        if (!figure->hidden &&
            (figure->class == OBJECT_IMAGE || (figure->class == OBJECT_BODY && !figure->fixed)))
            break;
    }
    return count;
}

/* A static body can be placed anew during a run with no change to the scene. */
static guint64 hash_poses(const Figures *figures, int leading)
{
    guint64 hash = 0;
    for (int i = 0; i < leading; i++) {
        if (!figures->items[i].fixed)
            continue;
        guint64 words[sizeof(Pose) / sizeof(guint64)];
        memcpy(words, &figures->items[i].pose, sizeof words);
        for (gsize k = 0; k < G_N_ELEMENTS(words); k++)
            hash = (hash ^ hash >> 29 ^ words[k]) * 0x9e3779b97f4a7c15;
    }
    return hash;
}

static bool key_equal(const BackdropKey *a, const BackdropKey *b)
{
    return camera_equal(&a->camera, &b->camera) && a->zoom == b->zoom && a->layers == b->layers &&
           a->generation == b->generation && a->poses == b->poses;
}

static void draw_afresh(const Stage *stage, Layers layers, int leading)
{
    const Figures *figures = stage->figures;
    if (layers & LAYER_BACKGROUND) {
        cairo_rectangle(stage->painter->cr, 0, 0, stage->painter->camera.width,
                        stage->painter->camera.height);
        painter_fill(stage->painter, stage->theme->background);
    }
    if (layers & LAYER_GRID)
        draw_grid(stage->painter);
    for (int i = 0; figures->class_counts[OBJECT_AREA] > 0 && i < figures->count; i++)
        if (figures->items[i].class == OBJECT_AREA && figures->items[i].fixed && !figures->items[i].hidden)
            draw_area(stage, &figures->items[i]);
    for (int i = 0; i < leading; i++)
        if (figures->items[i].class == OBJECT_BODY && !figures->items[i].hidden)
            draw_body(stage, &figures->items[i]);
}

static void take_picture(Backdrop *backdrop, const Stage *stage, int leading)
{
    const BackdropKey *key = &backdrop->key;
    backdrop_clear(backdrop);
    backdrop->picture = cairo_image_surface_create(
        cairo_image_surface_get_format(stage->brush.raster.surface), (int)ceil(key->camera.width * key->zoom),
        (int)ceil(key->camera.height * key->zoom));
    cairo_surface_set_device_scale(backdrop->picture, key->zoom, key->zoom);
    Painter painter = *stage->painter;
    painter.cr = cairo_create(backdrop->picture);
    Stage behind = stage_begin(&painter, stage->simulation, stage->figures);
    draw_afresh(&behind, key->layers, leading);
    brush_end(&behind.brush);
    cairo_destroy(painter.cr);
    backdrop->current = true;
}

int backdrop_draw(Backdrop *backdrop, const Stage *stage, Layers layers)
{
    int leading = count_leading(stage->figures);
    BackdropKey key = {stage->painter->camera, stage->brush.raster.zoom,
                       layers & (LAYER_BACKGROUND | LAYER_GRID), stage->figures->fixed_generation,
                       hash_poses(stage->figures, leading)};
    /* A picture is taken only of what has stood still for a frame: during a pan it would be wasted. */
    if (!stage->brush.direct || !(layers & LAYER_BACKGROUND) || !key_equal(&key, &backdrop->key)) {
        backdrop->key = key;
        backdrop->current = false;
        draw_afresh(stage, layers, leading);
        return leading;
    }
    if (!backdrop->current)
        take_picture(backdrop, stage, leading);
    cairo_t *cr = stage->painter->cr;
    cairo_save(cr);
    cairo_set_source_surface(cr, backdrop->picture, 0, 0);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_rectangle(cr, 0, 0, key.camera.width, key.camera.height);
    cairo_fill(cr);
    cairo_restore(cr);
    return leading;
}

void backdrop_clear(Backdrop *backdrop)
{
    g_clear_pointer(&backdrop->picture, cairo_surface_destroy);
    backdrop->current = false;
}
