/* What the parts of the renderer share while one frame is drawn, and what each of them draws. */
#pragma once

#include "render/frame/renderer.h"
#include "render/objects/figures.h"
#include "render/paint/brush.h"

typedef struct {
    const Painter *painter;
    const Theme *theme;
    Brush brush;
    const Simulation *simulation;
    const World *world;
    const Figures *figures;
    Aabb view;    /* in the world, with a margin for pens and marks */
    double scale; /* pixels a metre */
} Stage;

static inline Stage stage_begin(const Painter *painter, const Simulation *simulation, const Figures *figures)
{
    return (Stage){.painter = painter,
                   .theme = &painter->theme,
                   .brush = brush_begin(painter),
                   .simulation = simulation,
                   .world = simulation_world(simulation),
                   .figures = figures,
                   .view = camera_view(&painter->camera, 20),
                   .scale = painter->camera.scale};
}

static inline Vec2 stage_pixel(const Stage *stage, Vec2 point)
{
    return painter_pixel(stage->painter, point);
}

static inline bool stage_sees(const Stage *stage, Vec2 center, double reach)
{
    return aabb_overlaps(stage->view, aabb_inflate((Aabb){center, center}, reach));
}

/* A box around the view, in the frame of something at `pose`. */
static inline Aabb stage_view_from(const Stage *stage, Pose pose)
{
    Aabb view = stage->view;
    const Vec2 corners[] = {view.low, {view.high.x, view.low.y}, view.high, {view.low.x, view.high.y}};
    return convex_bounds(&(Convex){.points = corners, .count = 4}, pose_relative(pose, POSE_IDENTITY));
}

/* Among few things even the smallest is drawn large enough to find; in a crowd that would be clutter. */
static inline bool stage_is_crowded(const Stage *stage)
{
    return stage->figures->count > 400;
}

/* grid.c */
void draw_grid(const Painter *painter);
void draw_scale_bar(const Painter *painter);

/* bodies.c */
void draw_body(const Stage *stage, const Figure *figure);
void draw_particle(const Stage *stage, const Figure *figure);
void draw_particle_core(const Stage *stage, const Figure *figure);
void draw_gas(const Stage *stage, const Figure *figure);

/* A body or particle at any pose, plainly. */
void draw_silhouette(const Stage *stage, const Figure *figure, Pose pose, Color fill, Pen edge);

/* surfaces.c; the solid side is left out when `shade` is transparent. */
void draw_surface(const Stage *stage, const Part *part, Pose pose, Pen pen, Color shade);

/* joints.c */
void draw_joint_arms(const Stage *stage, const Figure *figure);
void draw_joint(const Stage *stage, const Figure *figure);
void draw_faint_joint(const Stage *stage, const Figure *figure, Pen pen);

/* areas.c */
void draw_area(const Stage *stage, const Figure *figure);
void draw_water_over(const Stage *stage, const Figure *figure);

/* controls.c */
void draw_control(const Stage *stage, const Figure *figure);
void draw_grab(const Stage *stage);

/* key-legend.c */
void draw_key_legend(const Stage *stage);

/* gauges.c */
void draw_ruler(const Stage *stage, const Figure *figure);
void draw_protractor(const Stage *stage, const Figure *figure);

/* images.c */
void draw_image(const Stage *stage, const Figure *figure);

/* history.c */
void draw_ghost(const Stage *ghost);
void draw_exposure(const Stage *exposure, double strength);
void draw_afterimages(const Stage *stage, const Frame *frame, Layers layers);
void draw_tracer(const Stage *stage, const Figure *figure, Timeline *timeline);

/* performance.c */
void draw_performance(const Stage *stage, double drawing_seconds);
