/* The control for a number, a vector, a range or a box: a field for each part, and perhaps a slider. */
#include "config.h"

#include "app/panels/property-row-private.h"
#include "app/widgets/slider.h"
#include "app/widgets/widgets.h"
#include "editor/fields/field.h"
#include "simulation/values/value.h"

#include <glib/gi18n-lib.h>

enum {
    FIELD_DIGITS = 5,
};

static bool has_slider(const Property *property)
{
    return property_part_count(property) == 1 && property->slider_high > property->slider_low;
}

/* An empty field leaves out a single number. A value of several needs a check button for that. */
static bool has_check_button(const Property *property)
{
    return property_part_count(property) > 1 && property->flags & PROPERTY_OPTIONAL;
}

static char *name_part(const Property *property, int part)
{
    const char *label = property_label(property);
    const char *axis = part % 2 ? "y" : "x";
    if (property->type == PROPERTY_VECTOR)
        return g_strjoin(" ", label, axis, NULL);
    if (property->type == PROPERTY_RANGE)
        return g_strdup_printf(part ? _("%s: highest") : _("%s: lowest"), label);
    if (property->type == PROPERTY_BOX)
        return g_strdup_printf(part / 2 ? _("%s: highest %s") : _("%s: lowest %s"), label, axis);
    return g_strdup(label);
}

static gboolean on_commit(CaromEntry *entry, const char *text, CaromPropertyRow *row)
{
    const Property *property = row->property;
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    if (!*trimmed && property->flags & (PROPERTY_OPTIONAL | PROPERTY_POSED))
        return row_set(row, NULL, CHANGE_ONCE);

    int part = 0;
    while (row->entries[part] != entry)
        part++;
    g_autoptr(GError) error = NULL;
    double number;
    if (*trimmed == '=')
        scene_fail(&error, SCENE_ERROR_BAD_VALUE, _("“%s” cannot have a formula."), property_label(property));
    else if (field_parse(text, property->unit, &number, &error))
        subject_set_part(row->subject, property, part, number, CHANGE_ONCE, &error);
    return row_report(row, error);
}

static gboolean on_slid(GtkRange *slider, GtkScrollType scroll, double value, CaromPropertyRow *row)
{
    carom_entry_revert(row->entries[0]);
    row_set(row, g_variant_new_double(slider_round(slider, value)), CHANGE_CONTINUING);
    return FALSE;
}

/* Wide enough to leave things free to move until the user has typed the real values. */
static GVariant *first_value(const Property *property)
{
    double reach = g_strcmp0(property->unit, "rad") == 0 ? G_PI / 4 : 1;
    if (property->type == PROPERTY_BOX)
        return g_variant_new("((dd)(dd))", -10.0, -10.0, 10.0, 10.0);
    return property->type == PROPERTY_RANGE ? g_variant_new("(dd)", -reach, reach)
                                            : value_new_vector(vec2(0, 0));
}

static void on_toggled(GtkCheckButton *check, CaromPropertyRow *row)
{
    if (!row->showing)
        row_set(row, gtk_check_button_get_active(check) ? first_value(row->property) : NULL, CHANGE_ONCE);
}

static GtkWidget *part_entry_new(CaromPropertyRow *row, int part)
{
    g_autofree char *name = name_part(row->property, part);
    GtkWidget *entry = row_entry_new(row, part, name, G_CALLBACK(on_commit));
    carom_entry_make_numeric(CAROM_ENTRY(entry));
    row_accept_formulas(row, CAROM_ENTRY(entry));
    if (property_part_count(row->property) > 1)
        gtk_widget_set_tooltip_text(entry, name);
    return entry;
}

static void build(CaromPropertyRow *row)
{
    const Property *property = row->property;
    gtk_box_set_homogeneous(row->controls, TRUE);
    if (has_slider(property)) {
        row->control = slider_new(subject_document(row->subject), property);
        g_signal_connect(row->control, "change-value", G_CALLBACK(on_slid), row);
    } else if (has_check_button(property)) {
        row->control = gtk_check_button_new();
        control_set_name(row->control, property_label(property));
        g_signal_connect(row->control, "toggled", G_CALLBACK(on_toggled), row);
        gtk_widget_set_margin_end(row->control, 4);
        gtk_box_prepend(row->caption, row->control);
    }

    GtkBox *line = row->controls;
    if (property->type == PROPERTY_BOX)
        gtk_orientable_set_orientation(GTK_ORIENTABLE(row->controls), GTK_ORIENTATION_VERTICAL);
    for (int part = 0; part < property_part_count(property); part++) {
        if (property->type == PROPERTY_BOX && part % 2 == 0) {
            line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 3));
            gtk_box_append(row->controls, GTK_WIDGET(line));
        }
        gtk_box_append(line, part_entry_new(row, part));
    }
    if (has_slider(property))
        gtk_box_append(row->controls, row->control);
}

/* A mass that is left to the density still says what it comes to. */
static char *dup_placeholder(const CaromPropertyRow *row, bool mixed)
{
    const Property *property = row->property;
    bool worked_out = property->group == GROUP_MASS && property->type == PROPERTY_NUMBER &&
                      property->flags & PROPERTY_OPTIONAL;
    g_autofree char *name = worked_out ? subject_dup_value_name(row->subject, property, 0) : NULL;
    const Simulation *frame = carom_document_get_simulation(subject_document(row->subject));
    g_autoptr(Value) value = name ? value_new(simulation_scene(frame), name, NULL) : NULL;
    if (!value || !(value_read(value, frame) > 0))
        return g_strdup(row_placeholder(row, mixed));
    g_autofree char *number = field_format(value_read(value, frame), property->unit, FIELD_DIGITS);
    return g_strdup_printf("%s (%s)", row_placeholder(row, false), number);
}

static void show(CaromPropertyRow *row, const Reading *reading)
{
    const Property *property = row->property;
    for (int part = 0; part < property_part_count(property); part++) {
        bool known = reading->value && !reading->part_mixed[part];
        g_autofree char *text =
            known ? field_format(reading->parts[part], property->unit, FIELD_DIGITS) : NULL;
        g_autofree char *placeholder = known ? NULL : dup_placeholder(row, reading->part_mixed[part]);
        carom_entry_show(row->entries[part], known ? text : "", placeholder);
    }
    if (has_slider(property)) {
        slider_show(row->control, property, reading->value ? reading->parts[0] : 0);
        gtk_widget_set_opacity(row->control, reading->value && !reading->mixed ? 1 : 0.45);
    } else if (has_check_button(property)) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row->control), reading->value != NULL);
        gtk_check_button_set_inconsistent(GTK_CHECK_BUTTON(row->control), reading->mixed);
        gtk_widget_set_sensitive(GTK_WIDGET(row->controls), reading->value || reading->mixed);
    }
}

const RowControl number_control = {build, show};
