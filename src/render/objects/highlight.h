/* Outlines of hovered and selected objects. */
#pragma once

#include "render/paint/painter.h"
#include "simulation/run/simulation.h"

/* Adds any object's outline to the path, to be stroked. */
void path_object(const Painter *painter, const Simulation *simulation, const Object *object);

typedef enum {
    HIGHLIGHT_HOVER,
    HIGHLIGHT_SELECTED,
} Highlight;

/* Outlines the objects of a NULL-ended list of ids. Quick for thousands. */
void paint_highlight(const Painter *painter, const Simulation *simulation, const char *const *ids,
                     Highlight highlight);
