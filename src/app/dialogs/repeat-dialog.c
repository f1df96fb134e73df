/* Asks how to repeat the selection in a row, a grid or a circle. */
#include "config.h"

#include "app/dialogs/repeat-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/form.h"
#include "editor/commands/repeat.h"

#include <glib/gi18n-lib.h>

typedef enum {
    ROW_PATTERN,
    ROW_COLUMNS,
    ROW_ROWS,
    ROW_GAP,
    ROW_COPIES, /* from here on they are a circle's */
    ROW_RADIUS,
    ROW_ARC,
    ROW_TURNS,
} Row;

static const NumberField numbers[] = {
    [ROW_COLUMNS] = {N_("Columns"), 1, 200, 1, 5},
    [ROW_ROWS] = {N_("Rows"), 1, 200, 1, 1},
    [ROW_GAP] = {N_("Gap (m)"), 0, 1000, 0.05, 0.1, 3, "m"},
    [ROW_COPIES] = {N_("Number"), 2, 1000, 1, 8},
    [ROW_RADIUS] = {N_("Radius (m)"), 0, 1000, 0.1, 2, 3, "m"},
    [ROW_ARC] = {N_("Arc (°)"), -360, 360, 15, 360, 1},
};

static void on_repeat(AdwMessageDialog *dialog, const char *response, CaromDocument *document)
{
    GtkGrid *form = GTK_GRID(adw_message_dialog_get_extra_child(dialog));
    Repetition repetition = {
        .pattern = form_read_choice(form, ROW_PATTERN),
        .columns = (int)form_read_number(form, ROW_COLUMNS),
        .rows = (int)form_read_number(form, ROW_ROWS),
        .gap = form_read_number(form, ROW_GAP),
        .count = (int)form_read_number(form, ROW_COPIES),
        .radius = form_read_number(form, ROW_RADIUS),
        .arc = form_read_number(form, ROW_ARC) * G_PI / 180,
        .turns = form_read_switch(form, ROW_TURNS),
    };
    command_repeat(document, &repetition);
}

static void show_pattern(GtkGrid *form)
{
    RepeatPattern pattern = form_read_choice(form, ROW_PATTERN);
    for (Row row = ROW_COLUMNS; row <= ROW_TURNS; row++)
        form_show_row(form, row, (row >= ROW_COPIES) == (pattern == REPEAT_CIRCLE));
    /* One row has nothing to be staggered against. */
    if (pattern == REPEAT_STAGGERED && form_read_number(form, ROW_ROWS) == 1)
        gtk_spin_button_set_value(GTK_SPIN_BUTTON(form_control(form, ROW_ROWS)), 4);
}

GtkWindow *repeat_dialog_new(GtkWindow *parent, CaromDocument *document)
{
    GtkGrid *form = form_new();
    form_attach_choice(form, ROW_PATTERN, _("Pattern"),
                       (const char *[]){_("Grid"), _("Staggered"), _("Circle"), NULL});
    for (Row row = ROW_COLUMNS; row < ROW_TURNS; row++)
        form_attach_number(form, row, &numbers[row]);
    form_attach_switch(form, ROW_TURNS, _("Turn the copies"), true);
    gtk_widget_set_tooltip_text(form_control(form, ROW_RADIUS),
                                _("The centre is this far below the selection"));
    g_signal_connect_swapped(form_control(form, ROW_PATTERN), "notify::selected", G_CALLBACK(show_pattern),
                             form);
    show_pattern(form);

    const Response responses[] = {
        {"cancel", _("_Cancel")}, {"repeat", _("_Repeat"), ADW_RESPONSE_SUGGESTED}, {NULL}};
    AdwMessageDialog *dialog = question_new(parent, _("Repeat the Selection"), NULL, responses);
    adw_message_dialog_set_extra_child(dialog, GTK_WIDGET(form));
    gtk_widget_grab_focus(form_control(form, ROW_COLUMNS));
    g_signal_connect_object(dialog, "response::repeat", G_CALLBACK(on_repeat), document, G_CONNECT_DEFAULT);
    return GTK_WINDOW(dialog);
}
