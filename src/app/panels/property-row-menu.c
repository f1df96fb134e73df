/* The menu of a numeric row: plot the value, put a meter or dial for it on the canvas, or reset it. */
#include "config.h"

#include "app/panels/property-row-private.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

static void append_value_section(GMenu *menu, const CaromPropertyRow *row, int part, const char *heading)
{
    g_autofree char *name = subject_dup_value_name(row->subject, row->property, part);
    g_autoptr(GMenu) section = g_menu_new();
    if (name) {
        menu_append_plain(section, _("Plot"), "win.plot-value", g_variant_new_string(name));
        menu_append_plain(section, _("Meter on the Canvas"), "win.add-meter", g_variant_new_string(name));
        menu_append_plain(section, _("Dial on the Canvas"), "win.add-dial", g_variant_new_string(name));
    }
    if (property_takes_formulas(row->property))
        menu_append_plain(section, _("Formula"), "row.formula", g_variant_new_int32(part));
    if (g_menu_model_get_n_items(G_MENU_MODEL(section)) > 0)
        g_menu_append_section(menu, heading, G_MENU_MODEL(section));
}

static void on_reset(GSimpleAction *action, GVariant *parameter, gpointer row)
{
    row_set(row, NULL, CHANGE_ONCE);
}

static void on_formula(GSimpleAction *action, GVariant *part, gpointer row)
{
    row_open_formula(row, g_variant_get_int32(part), NULL);
}

static void fill_menu(GtkMenuButton *button, gpointer data)
{
    CaromPropertyRow *row = data;
    g_autoptr(GMenu) menu = g_menu_new();
    if (row->property->type == PROPERTY_VECTOR) {
        append_value_section(menu, row, 0, "x");
        append_value_section(menu, row, 1, "y");
    } else if (property_part_count(row->property) == 1) {
        append_value_section(menu, row, 0, NULL);
    }
    g_autoptr(GMenu) last = g_menu_new();
    g_menu_append(last, _("Reset to Default"), "row.reset");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(last));

    static const GActionEntry entries[] = {{"reset", on_reset}, {"formula", on_formula, "i"}};
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), row);
    gtk_widget_insert_action_group(GTK_WIDGET(button), "row", G_ACTION_GROUP(actions));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static gboolean on_menu_key(GtkWidget *row, GVariant *arguments, gpointer button)
{
    gtk_menu_button_popup(button);
    return TRUE;
}

void row_add_menu(CaromPropertyRow *row)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame",
                                     FALSE, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_add_css_class(button, "row-menu");
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu, row, NULL);
    g_autofree char *name = g_strdup_printf(_("More for %s"), property_label(row->property));
    control_set_label(button, name);
    gtk_box_append(row->caption, button);

    /* Tab goes from value to value; the menu key opens this. */
    GtkWidget *toggle = gtk_widget_get_first_child(button);
    control_set_name(toggle, name);
    gtk_widget_set_focusable(toggle, FALSE);
    GtkEventController *shortcuts = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(shortcuts, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(shortcuts),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string("Menu|<Shift>F10"),
                         gtk_callback_action_new(on_menu_key, button, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(row), shortcuts);
}
