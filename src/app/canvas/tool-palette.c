/* The column of tools. */
#include "config.h"

#include "app/canvas/tool-palette.h"

#include "app/widgets/widgets.h"
#include "editor/tools/toolbox.h"

#include <glib/gi18n-lib.h>

static bool starts_group(ToolId tool)
{
    return tool == TOOL_BOX || tool == TOOL_PARTICLE || tool == TOOL_MEASURE;
}

GtkWidget *tool_palette_new(void)
{
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_TOOLBAR, NULL);
    control_set_name(column, _("Tools"));
    for (ToolId id = 0; id < TOOL_COUNT; id++) {
        const ToolInfo *tool = tool_info(id);
        g_autofree char *icon = g_strdup_printf("carom-tool-%s-symbolic", tool->name);
        g_autofree char *action = g_strconcat("win.tool::", tool->name, NULL);
        if (starts_group(id))
            gtk_box_append(GTK_BOX(column), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        gtk_box_append(GTK_BOX(column), icon_toggle_new(icon, _(tool->label), action));
    }

    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", column, "scroll-to-focus", TRUE, NULL);
    GtkWidget *palette = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "vscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
    gtk_widget_add_css_class(palette, "tool-palette");
    return palette;
}
