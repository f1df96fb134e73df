/* The panels for influence areas and for key controls: make one, pick one from a list, and edit it. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_CLASS_PANEL (carom_class_panel_get_type())
G_DECLARE_FINAL_TYPE(CaromClassPanel, carom_class_panel, CAROM, CLASS_PANEL, GtkBox)

GtkWidget *carom_areas_panel_new(CaromDocument *document);
GtkWidget *carom_controls_panel_new(CaromDocument *document);
