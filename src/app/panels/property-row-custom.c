/* The control for custom data: a line for each key, and an empty one for the next. Data that is no JSON
 * object, or has too many keys, is shown whole in one field. */
#include "config.h"

#include "app/panels/property-row-private.h"
#include "app/widgets/widgets.h"
#include "editor/fields/custom-data.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_LINES = 100,
};

typedef enum {
    COLUMN_KEY,
    COLUMN_VALUE,
    COLUMN_REMOVE,
} Column;

static int line_of(const CaromPropertyRow *row, gpointer widget)
{
    int line;
    gtk_grid_query_child(GTK_GRID(row->control), widget, NULL, &line, NULL, NULL);
    return line;
}

static char *dup_data(const CaromPropertyRow *row)
{
    g_auto(Reading) reading = subject_read(row->subject, row->property);
    return reading.value ? g_variant_dup_string(reading.value, NULL) : NULL;
}

static bool store(CaromPropertyRow *row, const char *changed, const GError *error)
{
    return error ? row_report(row, error)
                 : row_set(row, changed ? g_variant_new_string(changed) : NULL, CHANGE_ONCE);
}

static gboolean on_whole_typed(CaromEntry *entry, const char *text, CaromPropertyRow *row)
{
    g_autofree char *changed = NULL;
    g_autoptr(GError) error = NULL;
    custom_data_replace(text, &changed, &error);
    return store(row, changed, error);
}

static gboolean on_part_typed(CaromEntry *entry, const char *text, CaromPropertyRow *row)
{
    g_autofree char *data = dup_data(row), *changed = NULL;
    g_autoptr(GError) error = NULL;
    int line = line_of(row, entry);
    bool is_key = gtk_grid_get_child_at(GTK_GRID(row->control), COLUMN_KEY, line) == GTK_WIDGET(entry);
    (is_key ? custom_data_set_key : custom_data_set_value)(data, line, text, &changed, &error);
    return store(row, changed, error);
}

static void on_remove(GtkWidget *button, CaromPropertyRow *row)
{
    int line = line_of(row, button);
    /* Moving the focus confirms what is being typed, while the lines still have their places. */
    gtk_widget_grab_focus(button);
    g_autofree char *data = dup_data(row), *changed = NULL;
    g_autoptr(GError) error = NULL;
    custom_data_remove(data, line, &changed, &error);
    store(row, changed, error);
}

static void on_reverted(CaromPropertyRow *row)
{
    row_report(row, NULL);
}

static void add_line(CaromPropertyRow *row, int line)
{
    for (Column column = COLUMN_KEY; column <= COLUMN_VALUE; column++) {
        g_autofree char *name = column == COLUMN_KEY ? g_strdup_printf(_("Custom Key %d"), line + 1)
                                                     : g_strdup_printf(_("Custom Value %d"), line + 1);
        GtkWidget *entry = carom_entry_new(name);
        g_signal_connect(entry, "commit", G_CALLBACK(on_part_typed), row);
        g_signal_connect_swapped(entry, "reverted", G_CALLBACK(on_reverted), row);
        gtk_grid_attach(GTK_GRID(row->control), entry, (int)column, line, 1, 1);
    }
    g_autofree char *name = g_strdup_printf(_("Remove Custom Key %d"), line + 1);
    GtkWidget *remove = icon_button_new("list-remove-symbolic", name, NULL);
    g_signal_connect(remove, "clicked", G_CALLBACK(on_remove), row);
    gtk_grid_attach(GTK_GRID(row->control), remove, COLUMN_REMOVE, line, 1, 1);
}

/* `texts` is a key and its value, or NULL. Lines are hidden and kept, as one of them may be at work. */
static void show_line(CaromPropertyRow *row, int line, char *const *texts, bool visible)
{
    for (Column column = COLUMN_KEY; column <= COLUMN_REMOVE; column++) {
        GtkWidget *cell = gtk_grid_get_child_at(GTK_GRID(row->control), (int)column, line);
        if (column == COLUMN_REMOVE)
            gtk_widget_set_sensitive(cell, texts != NULL);
        else
            carom_entry_show(CAROM_ENTRY(cell), texts ? texts[column] : "",
                             column == COLUMN_KEY ? _("New key") : _("Value"));
        if (column != COLUMN_REMOVE && !visible)
            carom_entry_revert(CAROM_ENTRY(cell));
        gtk_widget_set_visible(cell, visible);
    }
}

static void build_custom(CaromPropertyRow *row)
{
    gtk_box_append(row->controls,
                   row_entry_new(row, 0, property_label(row->property), G_CALLBACK(on_whole_typed)));
    row->control = g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", 3, NULL);
    gtk_box_append(GTK_BOX(row), row->control);
}

static void show_custom(CaromPropertyRow *row, const Reading *reading)
{
    const char *data = reading->value && !reading->mixed ? g_variant_get_string(reading->value, NULL) : NULL;
    g_auto(GStrv) texts = reading->mixed ? NULL : custom_data_list(data);
    int count = texts ? (int)g_strv_length(texts) / 2 : 0;
    bool listed = texts && count <= MOST_LINES;
    carom_entry_show(row->entries[0], data ? data : "", row_placeholder(row, reading->mixed));
    gtk_widget_set_visible(GTK_WIDGET(row->entries[0]), !listed);

    GtkGrid *grid = GTK_GRID(row->control);
    for (int line = 0; (listed && line <= count) || gtk_grid_get_child_at(grid, COLUMN_KEY, line); line++) {
        if (!gtk_grid_get_child_at(grid, COLUMN_KEY, line))
            add_line(row, line);
        show_line(row, line, listed && line < count ? texts + 2 * line : NULL, listed && line <= count);
    }
}

/* What was being typed was meant for another object. */
static void forget_custom(CaromPropertyRow *row)
{
    for (GtkWidget *cell = gtk_widget_get_first_child(row->control); cell;
         cell = gtk_widget_get_next_sibling(cell))
        if (CAROM_IS_ENTRY(cell))
            carom_entry_revert(CAROM_ENTRY(cell));
}

const RowControl custom_control = {build_custom, show_custom, forget_custom};
