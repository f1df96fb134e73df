/* The actions that make and change plots, meters and dials. NAME is a value's name and ID a plot's id.
 *
 *   plot-value NAME            adds it to a plot in the same unit or a new one; takes it out if it is plotted
 *   add-meter NAME, add-dial NAME
 *   toggle-series (ID, NAME)
 *   plot-against (ID, NAME)    "" for time
 *   export-plot (ID, EXTENSION)
 *   delete-plot ID */
#pragma once

#include <gtk/gtk.h>

void plot_actions_add(GtkApplicationWindow *window);
