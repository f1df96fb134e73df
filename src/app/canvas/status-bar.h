/* The line under the timeline: what the tool does next, where the pointer is, and how the run keeps up. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

#define CAROM_TYPE_STATUS_BAR (carom_status_bar_get_type())
G_DECLARE_FINAL_TYPE(CaromStatusBar, carom_status_bar, CAROM, STATUS_BAR, GtkBox)

GtkWidget *carom_status_bar_new(CaromDocument *document);
