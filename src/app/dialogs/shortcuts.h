/* The one table of keyboard shortcuts, and all that is made from it: the keys themselves, their place in
 * tooltips and menus, and the shortcuts window. */
#pragma once

#include <gtk/gtk.h>

/* Call this once the window is packed. Returns the controller of the shortcuts that edit or play, which
 * belongs to the window. */
GtkEventController *shortcuts_attach(GtkWidget *window);

GtkWindow *shortcuts_window_new(GtkWindow *parent);
