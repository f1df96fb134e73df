/* The properties and live values of the selection, or of the world when nothing is selected. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_PROPERTIES_PANEL (carom_properties_panel_get_type())
G_DECLARE_FINAL_TYPE(CaromPropertiesPanel, carom_properties_panel, CAROM, PROPERTIES_PANEL, GtkBox)

GtkWidget *carom_properties_panel_new(CaromDocument *document);
