/* Asks how to fill a shape or an area with copies of a body. */
#include "config.h"

#include "app/dialogs/fill-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/dialogs/form.h"
#include "editor/commands/fill.h"

#include <glib/gi18n-lib.h>

typedef enum {
    ROW_COPIES,
    ROW_LOWEST_SPEED,
    ROW_HIGHEST_SPEED,
    ROW_SEED,
    ROW_TURNS,
    ROW_WALLS,
} Row;

static const NumberField numbers[] = {
    [ROW_COPIES] = {N_("Number"), 1, 20000, 10, 50},
    [ROW_LOWEST_SPEED] = {N_("Lowest speed (m/s)"), 0, 1e6, 0.5, 0, 2, "m/s"},
    [ROW_HIGHEST_SPEED] = {N_("Highest speed (m/s)"), 0, 1e6, 0.5, 2, 2, "m/s"},
    [ROW_SEED] = {N_("Seed"), 0, 999999, 1, 1},
};

static void on_fill(AdwMessageDialog *dialog, const char *response, CaromDocument *document)
{
    GtkGrid *form = GTK_GRID(adw_message_dialog_get_extra_child(dialog));
    Filling filling = {
        .count = (int)form_read_number(form, ROW_COPIES),
        .lowest_speed = form_read_number(form, ROW_LOWEST_SPEED),
        .highest_speed = form_read_number(form, ROW_HIGHEST_SPEED),
        .seed = (guint32)form_read_number(form, ROW_SEED),
        .turns = form_read_switch(form, ROW_TURNS),
        .makes_walls = form_read_switch(form, ROW_WALLS),
    };
    command_fill(document, &filling);
}

void fill_dialog_show(GtkWindow *parent, CaromDocument *document)
{
    FillPair pair;
    if (!fill_find_pair(document, &pair))
        return;
    GtkGrid *form = form_new();
    for (Row row = ROW_COPIES; row < ROW_TURNS; row++)
        form_attach_number(form, row, &numbers[row]);
    gtk_widget_set_tooltip_text(form_control(form, ROW_SEED),
                                _("The same seed gives the same places and speeds"));
    form_attach_switch(form, ROW_TURNS, _("Random angles"), true);
    form_show_row(form, ROW_TURNS, !object_as_particle(pair.filler));
    form_attach_switch(form, ROW_WALLS, _("Keep its outline as walls"), true);
    form_show_row(form, ROW_WALLS, fill_uses_up(pair.container));

    const Response responses[] = {
        {"cancel", _("_Cancel")}, {"fill", _("_Fill"), ADW_RESPONSE_SUGGESTED}, {NULL}};
    g_autofree char *body =
        g_strdup_printf(_("“%s” will be filled with copies of “%s”."), pair.container->id, pair.filler->id);
    AdwMessageDialog *dialog = question_new(parent, _("Fill with Copies"), body, responses);
    adw_message_dialog_set_extra_child(dialog, GTK_WIDGET(form));
    gtk_widget_grab_focus(form_control(form, ROW_COPIES));
    g_signal_connect_object(dialog, "response::fill", G_CALLBACK(on_fill), document, G_CONNECT_DEFAULT);
    gtk_window_present(GTK_WINDOW(dialog));
}
