/* The formulas of a row's numbers. Each has a line of its own under the row, as wide as the panel, and the
 * number's field goes on showing its present value. */
#include "config.h"

#include "app/panels/property-row-private.h"
#include "app/widgets/formula-entry.h"
#include "app/widgets/widgets.h"
#include "editor/fields/field.h"

#include <glib/gi18n-lib.h>

static GtkWidget *line_of(const CaromPropertyRow *row, int part)
{
    return gtk_widget_get_parent(GTK_WIDGET(row->formula_entries[part]));
}

static int find_part(const CaromPropertyRow *row, const CaromEntry *entry)
{
    int part = 0;
    while (row->formula_entries[part] != entry)
        part++;
    return part;
}

static gboolean scroll_to_row(GtkWidget *row, GdkFrameClock *clock, gpointer unused)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(row, GTK_TYPE_VIEWPORT);
    graphene_rect_t bounds;
    if (viewport && gtk_widget_compute_bounds(row, gtk_viewport_get_child(GTK_VIEWPORT(viewport)), &bounds))
        gtk_adjustment_clamp_page(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport)), bounds.origin.y,
                                  bounds.origin.y + bounds.size.height);
    return G_SOURCE_REMOVE;
}

static void on_painted(GtkWidget *row, GdkFrameClock *clock)
{
    g_signal_handlers_disconnect_by_func(clock, on_painted, row);
    gtk_widget_add_tick_callback(row, scroll_to_row, NULL, NULL);
}

/* What has just been added to the row has no size until the next frame. */
static void reveal(CaromPropertyRow *row)
{
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(row));
    if (clock)
        g_signal_connect_object(clock, "after-paint", G_CALLBACK(on_painted), row, G_CONNECT_SWAPPED);
}

/* A number takes the formula's place, and nothing at all leaves the present value. */
static gboolean on_commit(CaromEntry *entry, const char *text, CaromPropertyRow *row)
{
    int part = find_part(row, entry);
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    const char *formula = trimmed + strspn(trimmed, "= ");
    g_autoptr(GError) error = NULL;
    double number;
    if (!*formula)
        subject_set_formula(row->subject, row->property, part, NULL, &error);
    else if (*trimmed != '=' && row->entries[part] && field_parse(text, row->property->unit, &number, NULL))
        subject_set_part(row->subject, row->property, part, number, CHANGE_ONCE, &error);
    else if (formula_entry_check(GTK_ENTRY(entry), &error))
        subject_set_formula(row->subject, row->property, part, formula, &error);
    if (!error) {
        row->opened[part] = false;
        subject_catch_up(row->subject);
        carom_property_row_refresh(row, SUBJECT_EDITED);
    } else {
        reveal(row);
    }
    return row_report(row, error);
}

static void on_reverted(CaromEntry *entry, CaromPropertyRow *row)
{
    int part = find_part(row, entry);
    row->opened[part] = false;
    row_report(row, NULL);
    carom_property_row_refresh(row, SUBJECT_UNCHANGED);
}

static const char *part_label(const Property *property, int part)
{
    if (property->type == PROPERTY_RANGE)
        return part ? _("Highest") : _("Lowest");
    return property->type == PROPERTY_VECTOR ? (part ? "y" : "x") : NULL;
}

static void add_line(CaromPropertyRow *row, int part)
{
    const char *label = part_label(row->property, part);
    g_autofree char *whose = g_strjoin(" ", property_label(row->property), label, NULL);
    g_autofree char *name = g_strdup_printf(_("Formula for %s"), whose);
    GtkWidget *entry = carom_entry_new(name);
    row->formula_entries[part] = CAROM_ENTRY(entry);
    formula_entry_attach(GTK_ENTRY(entry), subject_document(row->subject));
    gtk_widget_add_css_class(entry, "formula");
    gtk_widget_set_tooltip_text(entry,
                                _("A formula counts in metres, seconds and radians, unless a number has a "
                                  "unit, as in 30°. Empty it to keep the present value."));
    g_signal_connect(entry, "commit", G_CALLBACK(on_commit), row);
    g_signal_connect(entry, "reverted", G_CALLBACK(on_reverted), row);

    GtkBox *line = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-start", 10, NULL);
    if (label)
        gtk_box_append(line, gtk_label_new(label));
    gtk_box_append(line, entry);
    bool follows_first = part > 0 && row->formula_entries[0];
    gtk_box_insert_child_after(GTK_BOX(row), GTK_WIDGET(line),
                               follows_first ? line_of(row, 0) : gtk_widget_get_first_child(GTK_WIDGET(row)));
}

static void show_formula(CaromPropertyRow *row, int part, const Reading *reading)
{
    bool has_formula = reading->formulas[part] || reading->formula_mixed[part];
    if (!has_formula && !row->formula_entries[part])
        return;
    if (!row->formula_entries[part])
        add_line(row, part);
    g_autofree char *text = has_formula && !reading->formula_mixed[part]
                                ? g_strconcat("=", reading->formulas[part], NULL)
                                : g_strdup("");
    carom_entry_show(row->formula_entries[part], text, has_formula ? _("Mixed formulas") : "");
    gtk_widget_set_visible(line_of(row, part), has_formula || row->opened[part]);
    if (row->entries[part])
        (has_formula ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(row->entries[part]),
                                                                               "computed");
}

void row_show_formulas(CaromPropertyRow *row, const Reading *reading)
{
    for (int part = 0; part < MAX_PARTS; part++)
        show_formula(row, part, reading);
}

void row_open_formula(CaromPropertyRow *row, int part, const char *text)
{
    if (!row->formula_entries[part])
        add_line(row, part);
    GtkEditable *entry = GTK_EDITABLE(row->formula_entries[part]);
    row->opened[part] = true;
    gtk_widget_show(line_of(row, part));
    if (text || !*gtk_editable_get_text(entry))
        gtk_editable_set_text(entry, text ? text : "=");
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(entry));
    gtk_editable_set_position(entry, -1);
    reveal(row);
}

static gboolean move_typed_formulas(gpointer data)
{
    CaromPropertyRow *row = data;
    for (int part = 0; part < MAX_PARTS && row->entries[part]; part++) {
        g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->entries[part])));
        if (*g_strchug(text) == '=' && gtk_widget_get_mapped(GTK_WIDGET(row))) {
            carom_entry_revert(row->entries[part]);
            row_open_formula(row, part, text);
        }
    }
    return G_SOURCE_REMOVE;
}

/* The field is still in the middle of taking the key, and the next key must find the focus moved. */
static void on_number_typed(GtkEditable *entry, CaromPropertyRow *row)
{
    if (strchr(gtk_editable_get_text(entry), '='))
        g_idle_add_full(G_PRIORITY_HIGH, move_typed_formulas, g_object_ref(row), g_object_unref);
}

void row_accept_formulas(CaromPropertyRow *row, CaromEntry *entry)
{
    if (property_takes_formulas(row->property))
        g_signal_connect(entry, "changed", G_CALLBACK(on_number_typed), row);
}
