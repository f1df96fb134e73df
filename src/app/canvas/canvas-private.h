/* What the canvas's drawing and its input share. */
#pragma once

#include "app/canvas/canvas.h"
#include "editor/tools/toolbox.h"

struct _CaromCanvas {
    GtkWidget parent_instance;

    CaromDocument *document;
    GtkPopover *menu;

    Renderer *renderer;
    cairo_surface_t *pictures[2]; /* GTK holds one while the next is drawn */

    Vec2 mouse;   /* in pixels */
    Vec2 pointer; /* what the tools see: the mouse, or where the keyboard has moved it */
    double event_time;
    bool steered; /* the keyboard moved the pointer last, so it has to be drawn */
    bool pressed; /* the primary button, or the key that stands for it */
    bool panned;  /* the present middle or right drag has moved */
    Vec2 pan_offset;

    bool touch_waits; /* a finger is down, and the tool has not been told yet */
    Pointer touch;    /* its press */
    Vec2 touch_pixel;
    Vec2 pinch_center;
    double pinch_scale;
};

void canvas_add_controllers(CaromCanvas *self);
