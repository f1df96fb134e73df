/* The links of the selection, the generators, and the tools for links and joints. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_CONSTRAINTS_PANEL (carom_constraints_panel_get_type())
G_DECLARE_FINAL_TYPE(CaromConstraintsPanel, carom_constraints_panel, CAROM, CONSTRAINTS_PANEL, GtkBox)

GtkWidget *carom_constraints_panel_new(CaromDocument *document);
