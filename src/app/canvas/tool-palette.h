/* The column of tools. Its buttons work through the action "win.tool". */
#pragma once

#include <gtk/gtk.h>

GtkWidget *tool_palette_new(void);
