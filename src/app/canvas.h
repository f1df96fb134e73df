/* The canvas: shows a document, and hands the pointer to its tools. */
#pragma once

#include "editor/document.h"
#include "render/renderer.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_CANVAS (carom_canvas_get_type())
G_DECLARE_FINAL_TYPE(CaromCanvas, carom_canvas, CAROM, CANVAS, GtkWidget)

CaromCanvas *carom_canvas_new(CaromDocument *document, GMenuModel *context_menu);

void carom_canvas_set_layers(CaromCanvas *self, Layers layers);

/* About the middle. */
void carom_canvas_zoom(CaromCanvas *self, double factor);

/* The region, or the whole scene, stays in view through any resizing until the camera is next moved. */
void carom_canvas_show_region(CaromCanvas *self, Aabb region);
void carom_canvas_fit(CaromCanvas *self);

/* Tells the tool that a modifier went down or up while the pointer stood still. */
void carom_canvas_set_modifiers(CaromCanvas *self, GdkModifierType modifiers);

/* Takes the keys that stand in for a pointer, and returns whether this was one. */
bool carom_canvas_steer(CaromCanvas *self, guint keyval, GdkModifierType modifiers);
