/* The panel beside the canvas: its pages, and the tabs that switch between them. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* Adds the actions "show-panel", which takes a page's name, and "focus-side-panel". Both unfold the panel. */
GtkWidget *side_panel_new(GActionMap *window, CaromDocument *document);
