/* The Overlays menu in the header bar: a toggle and a log switch for each overlay, and their sizes. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* All but the logging is remembered in `settings`. It also writes the logged overlays whenever a new frame is
 * shown. */
GtkWidget *carom_overlays_button_new(CaromDocument *document, GSettings *settings);
