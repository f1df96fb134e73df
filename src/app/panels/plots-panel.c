/* The scene's plots, side by side under the canvas. */
#include "config.h"

#include "app/panels/plots-panel.h"

#include "app/panels/name-picker.h"
#include "app/panels/plot-view.h"
#include "app/widgets/sliding-menu.h"
#include "app/widgets/widgets.h"
#include "scene/nesting.h"

#include <glib/gi18n-lib.h>

#define PLOT_KEY "plot"
#define CORNER_WIDTH 56

struct _CaromPlotsPanel {
    AdwBin parent;
    CaromDocument *document;
    GPtrArray *plots; /* those shown, to tell when one has changed */
    GtkBox *row;
};

G_DEFINE_FINAL_TYPE(CaromPlotsPanel, carom_plots_panel, ADW_TYPE_BIN)

static void on_picked(GtkWidget *picker, const char *name, GtkMenuButton *button)
{
    const Object *plot = g_object_get_data(G_OBJECT(button), PLOT_KEY);
    /* The edit replaces this button. */
    g_autoptr(GtkWidget) panel =
        g_object_ref(gtk_widget_get_ancestor(GTK_WIDGET(button), CAROM_TYPE_PLOTS_PANEL));
    gtk_menu_button_popdown(button);
    if (plot == NULL)
        gtk_widget_activate_action(panel, "win.plot-value", "s", name);
    else if (!g_strv_contains((const char *const *)plot->plot.values, name))
        gtk_widget_activate_action(panel, "win.toggle-series", "(ss)", plot->id, name);
}

static void make_picker(GtkMenuButton *button, gpointer data)
{
    CaromPlotsPanel *self = data;
    g_autoptr(Object) blank = object_new("plot", "plot");
    GtkWidget *picker = carom_name_picker_new(carom_document_get_scene(self->document), blank,
                                              property_find(object_properties(blank), "values"));
    g_signal_connect(picker, "picked", G_CALLBACK(on_picked), button);
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", picker, NULL));
}

/* Adds to `plot` or, for NULL, to whichever plot suits the value. */
static GtkWidget *add_button_new(CaromPlotsPanel *self, const Object *plot)
{
    GtkWidget *button = gtk_menu_button_new();
    if (plot != NULL)
        g_object_set_data_full(G_OBJECT(button), PLOT_KEY, (gpointer)object_ref(plot),
                               (GDestroyNotify)object_unref);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_picker, self, NULL);
    return button;
}

static GMenuModel *menu_new(const Object *plot)
{
    g_autoptr(GMenu) axes = g_menu_new();
    g_autoptr(GMenu) removals = g_menu_new();
    if (plot->plot.against != NULL)
        menu_append_plain(axes, _("Time"), "win.plot-against", g_variant_new("(ss)", plot->id, ""));
    for (char **name = plot->plot.values; *name != NULL; name++) {
        menu_append_plain(axes, *name, "win.plot-against", g_variant_new("(ss)", plot->id, *name));
        menu_append_plain(removals, *name, "win.toggle-series", g_variant_new("(ss)", plot->id, *name));
    }
    g_autoptr(GMenu) series = g_menu_new();
    g_menu_append_submenu(series, _("Plot Against"), G_MENU_MODEL(axes));
    g_menu_append_submenu(series, _("Remove a Value"), G_MENU_MODEL(removals));

    g_autoptr(GMenu) exports = g_menu_new();
    menu_append_plain(exports, _("Export as CSV…"), "win.export-plot",
                      g_variant_new("(ss)", plot->id, "csv"));
    menu_append_plain(exports, _("Export as PNG…"), "win.export-plot",
                      g_variant_new("(ss)", plot->id, "png"));
    menu_append_plain(exports, _("Export as SVG…"), "win.export-plot",
                      g_variant_new("(ss)", plot->id, "svg"));

    g_autoptr(GMenu) deletion = g_menu_new();
    menu_append_plain(deletion, _("Delete Plot"), "win.delete-plot", g_variant_new_string(plot->id));

    GMenu *menu = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(series));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(exports));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(deletion));
    return G_MENU_MODEL(menu);
}

static void add_corner_button(GtkBox *corner, GtkWidget *button, const char *icon, const char *label)
{
    g_object_set(button, "icon-name", icon, "has-frame", FALSE, NULL);
    control_set_label(button, label);
    gtk_box_append(corner, button);
}

static GtkWidget *card_new(CaromPlotsPanel *self, const Object *plot)
{
    GtkBox *corner = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(corner), "plot-corner");
    /* The legend starts at the left in any language. */
    gtk_widget_set_direction(GTK_WIDGET(corner), GTK_TEXT_DIR_LTR);
    g_autoptr(GMenuModel) menu = menu_new(plot);
    add_corner_button(corner, add_button_new(self, plot), "list-add-symbolic", _("Add a Value to This Plot"));
    add_corner_button(corner, g_object_new(GTK_TYPE_MENU_BUTTON, "popover", sliding_menu_new(menu), NULL),
                      "view-more-symbolic", _("Plot Menu"));
    GtkOverlay *card = g_object_new(GTK_TYPE_OVERLAY, "child",
                                    carom_plot_view_new(self->document, plot, CORNER_WIDTH), NULL);
    gtk_overlay_add_overlay(card, GTK_WIDGET(corner));
    return GTK_WIDGET(card);
}

static GtkWidget *invitation_new(CaromPlotsPanel *self)
{
    GtkBox *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "hexpand", TRUE,
                     "valign", GTK_ALIGN_CENTER, "margin-start", 12, "margin-end", 12, NULL);
    GtkWidget *hint =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, "label",
                     _("Select an object, and press the plot button beside any of its values."), NULL);
    gtk_widget_add_css_class(hint, "dim-label");
    GtkWidget *button = add_button_new(self, NULL);
    g_object_set(button, "label", _("Plot a Value"), "halign", GTK_ALIGN_CENTER, NULL);
    control_set_label(button, _("Plot a Value"));
    gtk_box_append(box, hint);
    gtk_box_append(box, button);
    return GTK_WIDGET(box);
}

static void rebuild(CaromPlotsPanel *self)
{
    GtkWidget *child;
    while ((child = gtk_widget_get_first_child(GTK_WIDGET(self->row))) != NULL)
        gtk_box_remove(self->row, child);
    for (guint i = 0; i < self->plots->len; i++) {
        if (i > 0)
            gtk_box_append(self->row, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
        gtk_box_append(self->row, card_new(self, self->plots->pdata[i]));
    }
    if (self->plots->len == 0)
        gtk_box_append(self->row, invitation_new(self));
}

static void follow_scene(CaromPlotsPanel *self)
{
    const Scene *scene = carom_document_get_scene(self->document);
    g_autoptr(GPtrArray) before = self->plots;
    self->plots = g_ptr_array_new_with_free_func((GDestroyNotify)object_unref);
    bool same = before != NULL;
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (!object_as_plot(object) || scene_hides(scene, object))
            continue;
        same = same && self->plots->len < before->len && before->pdata[self->plots->len] == object;
        g_ptr_array_add(self->plots, (gpointer)object_ref(object));
    }
    if (!same || self->plots->len != before->len)
        rebuild(self);
}

static void carom_plots_panel_finalize(GObject *object)
{
    CaromPlotsPanel *self = CAROM_PLOTS_PANEL(object);
    g_object_unref(self->document);
    g_ptr_array_unref(self->plots);
    G_OBJECT_CLASS(carom_plots_panel_parent_class)->finalize(object);
}

static void carom_plots_panel_class_init(CaromPlotsPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_plots_panel_finalize;
}

static void carom_plots_panel_init(CaromPlotsPanel *self)
{
    self->row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER,
                                       "child", self->row, NULL);
    control_set_name(scroller, _("Plots of the Scene"));
    adw_bin_set_child(ADW_BIN(self), scroller);
}

GtkWidget *carom_plots_panel_new(CaromDocument *document)
{
    CaromPlotsPanel *self = g_object_new(CAROM_TYPE_PLOTS_PANEL, NULL);
    self->document = g_object_ref(document);
    g_signal_connect_object(document, "scene-changed", G_CALLBACK(follow_scene), self, G_CONNECT_SWAPPED);
    follow_scene(self);
    return GTK_WIDGET(self);
}
