/* What the drawing of bodies and of particles shares. */
#pragma once

#include "render/objects/draw-context.h"

static inline double least_radius(const DrawContext *context)
{
    return context_is_crowded(context) ? 1 : 2.5;
}

/* Outlines thin out with their shapes, so that a distant crowd keeps its colours. */
static inline Pen edge_pen(const DrawContext *context, const Figure *figure)
{
    double most = context->theme->high_contrast ? 2 : 1.5;
    return (Pen){figure->edge, MIN(figure->girth * context->scale / 11, most)};
}

static inline bool draw_as_speck(const DrawContext *context, const Figure *figure, Pose pose, Color color)
{
    double least = least_radius(context);
    if (figure->reach * context->scale >= least)
        return false;
    brush_disc(&context->brush, context_pixel(context, pose.position), least, color, NO_EDGE);
    return true;
}

static inline Pose solid_pose(const Simulation *simulation, const Object *object)
{
    return simulation_pose(simulation, object->id);
}
