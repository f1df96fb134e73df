/* The canvas: shows a document, and hands the pointer to its tools. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_CANVAS (carom_canvas_get_type())
G_DECLARE_FINAL_TYPE(CaromCanvas, carom_canvas, CAROM, CANVAS, GtkWidget)

CaromCanvas *carom_canvas_new(CaromDocument *document, GMenuModel *context_menu);

/* About the middle. */
void carom_canvas_zoom(CaromCanvas *self, double factor);

/* Tells the tool that a modifier went down or up while the pointer stood still. */
void carom_canvas_set_modifiers(CaromCanvas *self, GdkModifierType modifiers);

/* Takes the keys that stand in for a pointer, and returns whether this was one. */
bool carom_canvas_steer(CaromCanvas *self, guint keyval, GdkModifierType modifiers);
