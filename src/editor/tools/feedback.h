/* The marks that tools draw over the scene. Points are in the world. */
#pragma once

#include "editor/tools/snap.h"
#include "render/paint/painter.h"

typedef enum {
    KNOB_SQUARE, /* resizes, or moves a vertex */
    KNOB_ROUND,  /* turns, or moves an anchor */
    KNOB_ARROW,  /* sets a vector: see paint_arrow_knob() */
} KnobLook;

Pen accent_pen(const Painter *painter, LineStyle style);
void paint_world_line(const Painter *painter, Vec2 from, Vec2 to, Pen pen);
void paint_world_arrow(const Painter *painter, Vec2 from, Vec2 to, Pen pen);
void paint_knob(const Painter *painter, Vec2 point, KnobLook look, bool active);

/* An arrowhead that points away from `base`. */
void paint_arrow_knob(const Painter *painter, Vec2 base, Vec2 point, bool active);

/* Fills and outlines the present path, as something that is not there yet. */
void paint_preview(const Painter *painter);

/* A line of text beside the pointer. */
void paint_readout(const Painter *painter, Vec2 pointer, const char *text);

/* A cross at a place that is refused, and why. */
void paint_refusal(const Painter *painter, Vec2 point, const char *reason);

void paint_selection(const Painter *painter, const Simulation *frame, CaromDocument *document);
void paint_snap(const Painter *painter, Snap snap);
void paint_hover_label(const Painter *painter, const Simulation *frame, const Object *object, Vec2 pointer,
                       bool with_vertex);

/* "1.2 m × 50 cm", "1.2 m, 30°", "30°". */
char *describe_size(Vec2 size);
char *describe_span(Vec2 span);
char *describe_angle(double angle);
