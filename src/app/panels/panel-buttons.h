/* Rows of buttons in a panel, for tools and for commands. */
#pragma once

#include "editor/tools/toolbox.h"

#include <gtk/gtk.h>

/* Buttons that take up a tool with each choice of one of its options. */
GtkWidget *panel_tool_buttons_new(CaromDocument *document, ToolId tool, ToolOptionId option);

/* Buttons for commands, from a list that ends with NULL. Each tooltip is untranslated. */
typedef struct {
    const char *name;
    const char *tooltip;
} PanelCommand;

GtkWidget *panel_command_buttons_new(const PanelCommand *commands);
