/* Asks how to repeat the selection in a row or a grid. */
#include "config.h"

#include "app/dialogs/repeat-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/widgets/widgets.h"
#include "editor/commands/commands.h"

#include <glib/gi18n-lib.h>

typedef enum {
    ROW_COLUMNS,
    ROW_ROWS,
    ROW_GAP,
    ROW_COUNT,
} Row;

static const struct {
    const char *label;
    double low, high, step, initial;
    unsigned digits;
} rows[ROW_COUNT] = {
    [ROW_COLUMNS] = {N_("Columns"), 1, 200, 1, 5, 0},
    [ROW_ROWS] = {N_("Rows"), 1, 200, 1, 1, 0},
    [ROW_GAP] = {N_("Gap (m)"), 0, 1000, 0.05, 0.1, 3},
};

static double read_row(GtkGrid *grid, Row row)
{
    GtkSpinButton *spin = GTK_SPIN_BUTTON(gtk_grid_get_child_at(grid, 1, row));
    gtk_spin_button_update(spin);
    return gtk_spin_button_get_value(spin);
}

static void on_repeat(AdwMessageDialog *dialog, const char *response, CaromDocument *document)
{
    GtkGrid *grid = GTK_GRID(adw_message_dialog_get_extra_child(dialog));
    command_repeat(document, (int)read_row(grid, ROW_COLUMNS), (int)read_row(grid, ROW_ROWS),
                   read_row(grid, ROW_GAP));
}

static void attach_row(GtkGrid *grid, Row row)
{
    GtkWidget *spin = spin_button_new(rows[row].low, rows[row].high, rows[row].step, rows[row].digits,
                                      row == ROW_GAP ? "m" : NULL);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(spin), rows[row].initial);
    control_set_name(spin, _(rows[row].label));
    gtk_grid_attach(
        grid, g_object_new(GTK_TYPE_LABEL, "label", _(rows[row].label), "xalign", 0.0, "hexpand", TRUE, NULL),
        0, row, 1, 1);
    gtk_grid_attach(grid, spin, 1, row, 1, 1);
}

GtkWindow *repeat_dialog_new(GtkWindow *parent, CaromDocument *document)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
    for (Row row = 0; row < ROW_COUNT; row++)
        attach_row(grid, row);

    const Response responses[] = {
        {"cancel", _("_Cancel")}, {"repeat", _("_Repeat"), ADW_RESPONSE_SUGGESTED}, {NULL}};
    AdwMessageDialog *dialog = question_new(parent, _("Repeat the Selection"), NULL, responses);
    adw_message_dialog_set_extra_child(dialog, GTK_WIDGET(grid));
    g_signal_connect_object(dialog, "response::repeat", G_CALLBACK(on_repeat), document, G_CONNECT_DEFAULT);
    return GTK_WINDOW(dialog);
}
