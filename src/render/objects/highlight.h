/* Outlines of hovered and selected objects. */
#pragma once

#include "render/paint/painter.h"
#include "simulation/run/simulation.h"

/* Adds any object's outline to the path, to be stroked. */
void path_object(const Painter *painter, const Simulation *simulation, const Object *object);

/* A sleeve around each stretch of a line, or a ring when it is all but a point. */
void path_sleeve(const Painter *painter, const Vec2 *points, int count);
void path_card(const Painter *painter, const Simulation *simulation, const Object *object);

/* The opacity of the tint inside a quick outline. */
#define HIGHLIGHT_TINT 0.2

typedef enum {
    HIGHLIGHT_HOVER,
    HIGHLIGHT_SELECTED,
} Highlight;

/* Outlines the objects of a NULL-ended list of ids. Quick for thousands. */
void paint_highlight(const Painter *painter, const Simulation *simulation, const char *const *ids,
                     Highlight highlight);
