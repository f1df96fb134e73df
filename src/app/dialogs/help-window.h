/* The manual: in Yelp where that is installed, and else in a window of our own. */
#pragma once

#include <adwaita.h>

#define CAROM_TYPE_HELP_WINDOW (carom_help_window_get_type())
G_DECLARE_FINAL_TYPE(CaromHelpWindow, carom_help_window, CAROM, HELP_WINDOW, AdwWindow)

void help_show(GtkWindow *parent);
