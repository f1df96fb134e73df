/* A dialog's short form. */
#include "config.h"

#include "app/dialogs/form.h"

#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

GtkGrid *form_new(void)
{
    return g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
}

void form_attach(GtkGrid *form, int row, const char *label, GtkWidget *control)
{
    control_set_name(control, label);
    gtk_grid_attach(form, g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "hexpand", TRUE, NULL),
                    0, row, 1, 1);
    gtk_grid_attach(form, control, 1, row, 1, 1);
}

void form_attach_number(GtkGrid *form, int row, const NumberField *field)
{
    GtkWidget *spin = spin_button_new(field->low, field->high, field->step, field->digits, field->unit);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), field->initial);
    form_attach(form, row, _(field->label), spin);
}

void form_attach_switch(GtkGrid *form, int row, const char *label, bool on)
{
    form_attach(form, row, label, g_object_new(GTK_TYPE_SWITCH, "active", on, "halign", GTK_ALIGN_END, NULL));
}

void form_attach_choice(GtkGrid *form, int row, const char *label, const char *const *choices)
{
    form_attach(form, row, label, gtk_drop_down_new_from_strings(choices));
}

GtkWidget *form_control(GtkGrid *form, int row)
{
    return gtk_grid_get_child_at(form, 1, row);
}

void form_show_row(GtkGrid *form, int row, bool shown)
{
    gtk_widget_set_visible(gtk_grid_get_child_at(form, 0, row), shown);
    gtk_widget_set_visible(form_control(form, row), shown);
}

double form_read_number(GtkGrid *form, int row)
{
    GtkSpinButton *spin = GTK_SPIN_BUTTON(form_control(form, row));
    gtk_spin_button_update(spin);
    return gtk_spin_button_get_value(spin);
}

bool form_read_switch(GtkGrid *form, int row)
{
    return gtk_switch_get_active(GTK_SWITCH(form_control(form, row)));
}

unsigned form_read_choice(GtkGrid *form, int row)
{
    return gtk_drop_down_get_selected(GTK_DROP_DOWN(form_control(form, row)));
}
