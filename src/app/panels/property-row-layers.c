/* The controls for collision layers: which ones something has, and what they are called. */
#include "config.h"

#include "app/panels/panel.h"
#include "app/panels/property-row-private.h"
#include "app/widgets/widgets.h"
#include "editor/fields/layers.h"

#include <glib/gi18n-lib.h>

static const Scene *scene_of(const CaromPropertyRow *row)
{
    return carom_document_get_scene(subject_document(row->subject));
}

static int layer_of(gpointer widget)
{
    return GPOINTER_TO_INT(g_object_get_data(widget, "layer"));
}

static uint32_t bits_of(const CaromPropertyRow *row)
{
    g_auto(Reading) reading = subject_read(row->subject, row->property);
    return reading.value ? (uint32_t)g_variant_get_int64(reading.value) : 0;
}

static void on_layer_toggled(GtkCheckButton *check, CaromPropertyRow *row)
{
    uint32_t bit = 1U << layer_of(check);
    uint32_t bits = gtk_check_button_get_active(check) ? bits_of(row) | bit : bits_of(row) & ~bit;
    row_set(row, g_variant_new_int64(bits), CHANGE_ONCE);
}

static gboolean on_layer_named(CaromEntry *entry, const char *text, CaromPropertyRow *row)
{
    CaromDocument *document = subject_document(row->subject);
    g_autoptr(Scene) draft = carom_document_draft(document);
    g_autoptr(GError) error = NULL;
    if (!layer_set_name(draft, layer_of(entry), text, &error) ||
        !carom_document_commit(document, draft, _("Name Layer"), NULL, &error)) {
        widget_show_toast(GTK_WIDGET(row), error->message);
        return FALSE;
    }
    carom_entry_show(entry, layer_name(scene_of(row), layer_of(entry)), _("No name"));
    return TRUE;
}

/* A check button where the row chooses layers, and otherwise a label. */
static GtkWidget *layer_number_new(CaromPropertyRow *row, int layer, uint32_t bits)
{
    g_autofree char *number = g_strdup_printf("%d", layer + 1);
    if (row->property->type != PROPERTY_BITS)
        return g_object_new(GTK_TYPE_LABEL, "label", number, "xalign", 1.0, NULL);
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", number, "active", bits >> layer & 1, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(check), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   layer_name(scene_of(row), layer), -1);
    g_object_set_data(G_OBJECT(check), "layer", GINT_TO_POINTER(layer));
    g_signal_connect(check, "toggled", G_CALLBACK(on_layer_toggled), row);
    return check;
}

static void fill_layer_popover(GtkPopover *popover, CaromPropertyRow *row)
{
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, "margin-end", 12, NULL);
    uint32_t bits = row->property->type == PROPERTY_BITS ? bits_of(row) : 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        g_autofree char *name = g_strdup_printf(_("Name of Layer %d"), layer + 1);
        GtkWidget *entry = carom_entry_new(name);
        carom_entry_show(CAROM_ENTRY(entry), layer_name(scene_of(row), layer), _("No name"));
        g_object_set_data(G_OBJECT(entry), "layer", GINT_TO_POINTER(layer));
        g_signal_connect(entry, "commit", G_CALLBACK(on_layer_named), row);
        gtk_grid_attach(grid, layer_number_new(row, layer, bits), 0, layer, 1, 1);
        gtk_grid_attach(grid, entry, 1, layer, 1, 1);
    }
    GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", grid, "scroll-to-focus", TRUE, NULL);
    gtk_popover_set_child(popover, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, "min-content-height",
                                                250, "width-request", 230, NULL));
}

static gboolean on_layers_typed(CaromEntry *entry, const char *text, CaromPropertyRow *row)
{
    g_autoptr(GError) error = NULL;
    uint32_t bits;
    return layers_from_text(scene_of(row), text, &bits, &error)
               ? row_set(row, g_variant_new_int64(bits), CHANGE_ONCE)
               : row_report(row, error);
}

static void build_layers(CaromPropertyRow *row)
{
    const char *label = property_label(row->property);
    gtk_box_append(row->controls, row_entry_new(row, 0, label, G_CALLBACK(on_layers_typed)));
    g_autofree char *name = g_strdup_printf(_("Choose %s"), label);
    row_add_popover_button(row, name, fill_layer_popover);
    gtk_widget_set_tooltip_text(row->control, name);
    gtk_menu_button_set_icon_name(GTK_MENU_BUTTON(row->control), "pan-down-symbolic");
}

static void show_layers(CaromPropertyRow *row, const Reading *reading)
{
    bool known = reading->value && !reading->mixed;
    g_autofree char *text =
        layers_to_text(scene_of(row), known ? (uint32_t)g_variant_get_int64(reading->value) : 0);
    carom_entry_show(row->entries[0], text, row_placeholder(row, reading->mixed));
}

const RowControl layers_control = {build_layers, show_layers};

static void build_layer_names(CaromPropertyRow *row)
{
    row_add_popover_button(row, property_label(row->property), fill_layer_popover);
    row_label_popover_button(row);
}

static void show_layer_names(CaromPropertyRow *row, const Reading *reading)
{
    int count = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        count += *layer_name(scene_of(row), layer) != '\0';
    g_autofree char *label = g_strdup_printf(ngettext("%d name…", "%d names…", count), count);
    panel_label_set(gtk_menu_button_get_child(GTK_MENU_BUTTON(row->control)), label);
}

const RowControl layer_names_control = {build_layer_names, show_layer_names};
