/* The panel beside the canvas: its pages, and the tabs that switch between them. */
#include "config.h"

#include "app/panels/side-panel.h"

#include "app/panels/class-panel.h"
#include "app/panels/collision-panel.h"
#include "app/panels/constraints-panel.h"
#include "app/panels/properties-panel.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *name;
    const char *label;
    const char *icon;
    GtkWidget *(*create)(CaromDocument *document);
} Page;

static const Page pages[] = {
    {"properties", N_("Properties"), "carom-properties-symbolic", carom_properties_panel_new},
    {"constraints", N_("Constraints"), "carom-tool-link-symbolic", carom_constraints_panel_new},
    {"areas", N_("Areas"), "carom-tool-area-symbolic", carom_areas_panel_new},
    {"controls", N_("Controls"), "carom-tool-control-symbolic", carom_controls_panel_new},
    {"collision", N_("Collision"), "carom-collision-symbolic", carom_collision_panel_new},
    {NULL},
};

static GtkWidget *tab_new(const Page *page)
{
    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(content), gtk_image_new_from_icon_name(page->icon));
    gtk_box_append(GTK_BOX(content), gtk_label_new(_(page->label)));

    g_autofree char *action = g_strconcat("win.show-panel::", page->name, NULL);
    GtkWidget *tab = icon_toggle_new(page->icon, _(page->label), action);
    gtk_button_set_child(GTK_BUTTON(tab), content);
    gtk_widget_set_hexpand(tab, TRUE);
    return tab;
}

static void on_show_panel(GSimpleAction *action, GVariant *name, GtkStack *stack)
{
    g_simple_action_set_state(action, name);
    gtk_stack_set_visible_child_name(stack, g_variant_get_string(name, NULL));
    gtk_widget_show(gtk_widget_get_parent(GTK_WIDGET(stack)));
}

static void on_focus_panel(GtkStack *stack)
{
    gtk_widget_show(gtk_widget_get_parent(GTK_WIDGET(stack)));
    gtk_widget_child_focus(GTK_WIDGET(stack), GTK_DIR_TAB_FORWARD);
}

GtkWidget *side_panel_new(GActionMap *window, CaromDocument *document)
{
    GtkWidget *tabs = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "vhomogeneous", FALSE, NULL);
    gtk_widget_add_css_class(tabs, "panel-tabs");
    for (size_t i = 0; pages[i].name; i++) {
        gtk_box_append(GTK_BOX(tabs), tab_new(&pages[i]));
        gtk_stack_add_titled(GTK_STACK(stack), pages[i].create(document), pages[i].name, _(pages[i].label));
    }

    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful("show-panel", G_VARIANT_TYPE_STRING, g_variant_new_string("properties"));
    g_signal_connect_object(action, "activate", G_CALLBACK(on_show_panel), stack, G_CONNECT_DEFAULT);
    g_action_map_add_action(window, G_ACTION(action));
    g_autoptr(GSimpleAction) focus = g_simple_action_new("focus-side-panel", NULL);
    g_signal_connect_object(focus, "activate", G_CALLBACK(on_focus_panel), stack, G_CONNECT_SWAPPED);
    g_action_map_add_action(window, G_ACTION(focus));

    GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(panel), tabs);
    gtk_box_append(GTK_BOX(panel), stack);
    return panel;
}
