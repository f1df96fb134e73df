/* The order in which a frame is drawn, from the back to the front. */
#include "render/frame/renderer.h"

#include "render/objects/backdrop.h"
#include "render/objects/extent.h"
#include "render/objects/placards.h"

struct Renderer {
    Figures figures;
    Figures other_figures; /* of the ghost, or of a strobe's exposures */
    Backdrop backdrop;
};

Renderer *renderer_new(void)
{
    return g_new0(Renderer, 1);
}

void renderer_free(Renderer *renderer)
{
    figures_clear(&renderer->figures);
    figures_clear(&renderer->other_figures);
    backdrop_clear(&renderer->backdrop);
    g_free(renderer);
}

static void draw_each(const Stage *stage, ObjectClass class, void (*draw)(const Stage *, const Figure *))
{
    int left = stage->figures->class_counts[class];
    for (const Figure *figure = stage->figures->items; left > 0; figure++) {
        left -= figure->class == class;
        if (figure->class == class && !figure->hidden)
            draw(stage, figure);
    }
}

static void draw_following_area(const Stage *stage, const Figure *figure)
{
    if (!figure->fixed)
        draw_area(stage, figure);
}

static void draw_placard(const Stage *stage, const Figure *figure)
{
    if (figure->class != OBJECT_NOTE || aabb_overlaps(stage->view, figure->bounds))
        paint_placard(stage->painter, stage->simulation, figure->object);
}

static Stage other_stage(Renderer *renderer, const Painter *painter, const Simulation *simulation)
{
    figures_update(&renderer->other_figures, simulation, &painter->theme);
    return stage_begin(painter, simulation, &renderer->other_figures);
}

static void draw_other_moments(Renderer *renderer, const Stage *stage, const Frame *frame, Layers layers)
{
    if (frame->ghost != NULL) {
        Stage ghost = other_stage(renderer, stage->painter, frame->ghost);
        draw_ghost(&ghost);
    }
    if (frame->exposures != NULL) {
        cairo_set_source(stage->painter->cr, frame->exposures);
        cairo_paint(stage->painter->cr);
    }
    if (frame->timeline != NULL && layers & (LAYER_TRAILS | LAYER_ONION_SKIN))
        draw_afterimages(stage, frame, layers);
}

/* Bodies and images keep the scene's stacking order; every other kind has a level of its own. */
static void draw_things(const Stage *stage, int first)
{
    const Figures *figures = stage->figures;
    draw_each(stage, OBJECT_GAS, draw_gas);
    if (figures->arm_count > 0)
        draw_each(stage, OBJECT_JOINT, draw_joint_arms);
    for (const Figure *figure = figures->items + first; figure < figures->items + figures->count; figure++) {
        if (figure->class == OBJECT_BODY && !figure->hidden)
            draw_body(stage, figure);
        else if (figure->class == OBJECT_IMAGE && !figure->hidden)
            draw_image(stage, figure);
    }
    draw_each(stage, OBJECT_PARTICLE, draw_particle);
    draw_each(stage, OBJECT_JOINT, draw_joint);
    draw_each(stage, OBJECT_PARTICLE, draw_particle_core);
    draw_each(stage, OBJECT_AREA, draw_water_over);
}

static void draw_annotations(const Stage *stage, Timeline *timeline)
{
    const Figures *figures = stage->figures;
    for (int i = 0; figures->class_counts[OBJECT_TRACER] > 0 && i < figures->count; i++)
        if (figures->items[i].class == OBJECT_TRACER && !figures->items[i].hidden)
            draw_tracer(stage, &figures->items[i], timeline);
    draw_each(stage, OBJECT_CONTROL, draw_control);
    draw_each(stage, OBJECT_NOTE, draw_placard);
    draw_each(stage, OBJECT_RULER, draw_ruler);
    draw_each(stage, OBJECT_PROTRACTOR, draw_protractor);
    draw_each(stage, OBJECT_METER, draw_placard);
    draw_each(stage, OBJECT_DIAL, draw_placard);
    draw_grab(stage);
}

void renderer_draw(Renderer *renderer, const Painter *painter, const Frame *frame,
                   const RenderOptions *options)
{
    gint64 began = g_get_monotonic_time();
    Layers layers = options->layers;
    cairo_save(painter->cr);
    cairo_new_path(painter->cr);
    cairo_rectangle(painter->cr, 0, 0, painter->camera.width, painter->camera.height);
    cairo_clip(painter->cr);

    figures_update(&renderer->figures, frame->simulation, &painter->theme);
    Stage stage = stage_begin(painter, frame->simulation, &renderer->figures);
    int first = backdrop_draw(&renderer->backdrop, &stage, layers);
    draw_each(&stage, OBJECT_AREA, draw_following_area);
    draw_other_moments(renderer, &stage, frame, layers);
    draw_things(&stage, first);
    draw_annotations(&stage, frame->timeline);
    if (options->overlays != NULL)
        overlays_draw(painter, frame->simulation, options->overlays, frame->selection,
                      layers & LAYER_LEGENDS);

    if (layers & LAYER_SCALE_BAR)
        draw_scale_bar(painter);
    if (layers & LAYER_LEGENDS)
        draw_key_legend(&stage);
    if (layers & LAYER_PERFORMANCE)
        draw_performance(&stage, (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC);
    brush_end(&stage.brush);
    cairo_restore(painter->cr);
}

void renderer_draw_exposure(Renderer *renderer, const Painter *painter, const Simulation *simulation,
                            double strength)
{
    Stage stage = other_stage(renderer, painter, simulation);
    draw_exposure(&stage, strength);
    brush_end(&stage.brush);
}

void render_thumbnail(cairo_t *cr, const Simulation *simulation, int width, int height, const Theme *theme)
{
    /* Drawn as a larger picture and shrunk, so that pens, marks and meters keep their proportions. */
    double shrink = CLAMP(MAX(width, height) / 560.0, 0.1, 1);
    Painter painter = {cr, camera_make((int)ceil(width / shrink), (int)ceil(height / shrink)), *theme};
    camera_fit(&painter.camera, shown_scene_bounds(simulation));
    g_autoptr(Renderer) renderer = renderer_new();
    cairo_save(cr);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_clip(cr);
    cairo_scale(cr, shrink, shrink);
    renderer_draw(renderer, &painter, &(Frame){.simulation = simulation}, &(RenderOptions){LAYER_BACKGROUND});
    cairo_restore(cr);
}
