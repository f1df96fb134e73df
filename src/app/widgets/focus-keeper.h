/* Keeps the keyboard alive when the widget that has the focus goes out of sight. */
#pragma once

#include <gtk/gtk.h>

/* The focus then goes back to where it was before a menu took it, or else to `home`, a part of the window. */
void focus_keeper_attach(GtkWindow *window, GtkWidget *home);
