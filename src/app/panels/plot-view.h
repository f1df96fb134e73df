/* One plot, drawn from the run. Pressing or dragging on it moves the playhead. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_PLOT_VIEW (carom_plot_view_get_type())
G_DECLARE_FINAL_TYPE(CaromPlotView, carom_plot_view, CAROM, PLOT_VIEW, GtkWidget)

/* `corner` pixels at the top right are left free for buttons. */
GtkWidget *carom_plot_view_new(CaromDocument *document, const Object *plot, int corner);
