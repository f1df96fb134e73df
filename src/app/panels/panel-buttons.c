/* Rows of buttons in a panel, for tools and for commands. */
#include "config.h"

#include "app/panels/panel-buttons.h"

#include "app/widgets/widgets.h"
#include "editor/commands/commands.h"

#include <glib/gi18n-lib.h>

/* Rows of buttons that wrap, so that long translations cost height and not legibility. */
static GtkWidget *button_flow_new(void)
{
    GtkWidget *flow = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "row-spacing", 3,
                                   "column-spacing", 3, "max-children-per-line", 4, NULL);
    gtk_widget_add_css_class(flow, "buttons");
    return flow;
}

static void button_flow_append(GtkWidget *flow, GtkWidget *button, const char *tooltip)
{
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), PANGO_ELLIPSIZE_END);
    gtk_flow_box_append(GTK_FLOW_BOX(flow), button);
    gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
}

typedef struct {
    CaromToolbox *toolbox;
    ToolId tool;
    ToolOptionId option;
    int choice;
} ChoiceButton;

static bool is_chosen(const ChoiceButton *choice)
{
    return carom_toolbox_get_tool(choice->toolbox) == choice->tool &&
           carom_toolbox_get_option(choice->toolbox, choice->option) == choice->choice;
}

static void show_tool_choice(GtkToggleButton *button)
{
    gtk_toggle_button_set_active(button, is_chosen(g_object_get_data(G_OBJECT(button), "carom-choice")));
}

static void on_tool_choice_clicked(GtkToggleButton *button, ChoiceButton *choice)
{
    carom_toolbox_set_option(choice->toolbox, choice->option, choice->choice);
    carom_toolbox_set_tool(choice->toolbox, choice->tool);
    show_tool_choice(button);
}

GtkWidget *panel_tool_buttons_new(CaromDocument *document, ToolId tool, ToolOptionId option)
{
    GtkWidget *flow = button_flow_new();
    CaromToolbox *toolbox = carom_document_get_toolbox(document);
    const ToolChoice *choices = tool_option(option)->choices;
    for (int i = 0; choices[i].name; i++) {
        GtkWidget *button = gtk_toggle_button_new_with_label(_(choices[i].label));
        ChoiceButton *choice = g_new(ChoiceButton, 1);
        *choice = (ChoiceButton){toolbox, tool, option, i};
        g_object_set_data_full(G_OBJECT(button), "carom-choice", choice, g_free);
        g_signal_connect_after(button, "clicked", G_CALLBACK(on_tool_choice_clicked), choice);
        g_signal_connect_object(toolbox, "notify::tool", G_CALLBACK(show_tool_choice), button,
                                G_CONNECT_SWAPPED);
        g_signal_connect_object(toolbox, "option-changed", G_CALLBACK(show_tool_choice), button,
                                G_CONNECT_SWAPPED);
        /* Translators: a tool and one of its options, such as "Joint: Hinge". */
        g_autofree char *name = g_strdup_printf(_("%s: %s"), _(tool_info(tool)->label), _(choices[i].label));
        control_set_name(button, name);
        button_flow_append(flow, button, _(choices[i].help));
    }
    return flow;
}

GtkWidget *panel_command_buttons_new(const PanelCommand *commands)
{
    GtkWidget *flow = button_flow_new();
    for (; commands->name; commands++) {
        g_autofree char *action = g_strconcat("win.", commands->name, NULL);
        GtkWidget *button = gtk_button_new_with_mnemonic(command_label(commands->name));
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
        button_flow_append(flow, button, _(commands->tooltip));
    }
    return flow;
}
