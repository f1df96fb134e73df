/* Where the legend of keys and its rows lie, in pixels. It does not use the painter's cairo context. */
#pragma once

#include "render/paint/text.h"
#include "simulation/run/simulation.h"

#define LEGEND_INSET 12.0
#define LEGEND_PADDING 8.0
#define LEGEND_CONTENT (LEGEND_INSET + LEGEND_PADDING)
#define MOST_LEGEND_ROWS 12

/* One key, and the ids of all the controls on it. */
typedef struct {
    const Object *first;
    GString *ids;
} LegendRow;

typedef struct {
    LegendRow rows[MOST_LEGEND_ROWS];
    int count;
    Vec2 cap;
    double pitch, text_left;
    Aabb card;
} Legend;

extern const TextStyle legend_ids_style;

Legend legend_lay_out(const Painter *painter, const Simulation *simulation);
void legend_clear(Legend *legend);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Legend, legend_clear)

/* What is written on a key's cap. */
char *key_caption(const char *key);
