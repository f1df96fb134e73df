/* The present tool's options, on a card that floats over the canvas. It hides when there are none. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

#define CAROM_TYPE_TOOL_OPTIONS (carom_tool_options_get_type())
G_DECLARE_FINAL_TYPE(CaromToolOptions, carom_tool_options, CAROM, TOOL_OPTIONS, GtkBox)

GtkWidget *carom_tool_options_new(CaromDocument *document);
