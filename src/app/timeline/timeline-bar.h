/* The bar along the bottom of the window: transport buttons, the ruler, the time, and the run's menu. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_TIMELINE_BAR (carom_timeline_bar_get_type())
G_DECLARE_FINAL_TYPE(CaromTimelineBar, carom_timeline_bar, CAROM, TIMELINE_BAR, GtkBox)

/* Its buttons use the actions of playback_actions_add(). */
GtkWidget *carom_timeline_bar_new(CaromDocument *document);
