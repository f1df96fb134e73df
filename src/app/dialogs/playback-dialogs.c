/* The dialogs for a bookmark's name and for "Pause When". */
#include "config.h"

#include "app/dialogs/playback-dialogs.h"

#include "app/dialogs/dialogs.h"
#include "app/widgets/formula-entry.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* A question with one field. `remove` labels a third answer, or is NULL. */
static AdwMessageDialog *ask_for_text(GtkWindow *parent, const char *heading, const char *field,
                                      const char *text, const char *remove)
{
    const Response with_remove[] = {{"cancel", _("_Cancel")},
                                    {"remove", remove, ADW_RESPONSE_DESTRUCTIVE},
                                    {"set", _("_Set"), ADW_RESPONSE_SUGGESTED},
                                    {NULL}};
    const Response without[] = {with_remove[0], with_remove[2], {NULL}};
    AdwMessageDialog *dialog = question_new(parent, heading, NULL, remove != NULL ? with_remove : without);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "activates-default", TRUE, NULL);
    control_set_name(entry, field);
    adw_message_dialog_set_extra_child(dialog, entry);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
    return dialog;
}

static GtkEditable *field_of(AdwMessageDialog *dialog)
{
    return GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog));
}

/* Bookmarks */

static void on_bookmark_answered(AdwMessageDialog *dialog, const char *response, CaromClock *clock)
{
    if (g_str_equal(response, "cancel"))
        return;
    int step = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(dialog), "step"));
    const char *name = g_str_equal(response, "set") ? gtk_editable_get_text(field_of(dialog)) : "";
    timeline_set_bookmark(carom_clock_get_timeline(clock), step, *name != '\0' ? name : NULL);
}

void bookmark_dialog_show(GtkWindow *parent, CaromClock *clock, int step)
{
    int count;
    const Bookmark *bookmarks = timeline_bookmarks(carom_clock_get_timeline(clock), &count);
    const char *name = NULL;
    for (int i = 0; i < count; i++) {
        if (bookmarks[i].step == step)
            name = bookmarks[i].name;
    }
    g_autofree char *heading = g_strdup_printf(_("Bookmark at Step %d"), step);
    g_autofree char *suggestion = g_strdup_printf(_("Bookmark %d"), count + 1);
    AdwMessageDialog *dialog =
        ask_for_text(parent, heading, _("Bookmark Name"), name != NULL ? name : suggestion,
                     name != NULL ? _("_Remove") : NULL);
    g_object_set_data(G_OBJECT(dialog), "step", GINT_TO_POINTER(step));
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_bookmark_answered), clock, G_CONNECT_DEFAULT);
}

/* Pause when */

static Condition *parse_condition(GtkEditable *field, CaromDocument *document, GError **error)
{
    const Scene *scene = simulation_scene(carom_document_get_simulation(document));
    return condition_new(scene, gtk_editable_get_text(field), error);
}

static void check_condition(GtkEditable *field, CaromDocument *document)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(gtk_widget_get_root(GTK_WIDGET(field)));
    g_autoptr(GError) error = NULL;
    g_autoptr(Condition) condition = parse_condition(field, document, &error);
    bool blank = *gtk_editable_get_text(field) == '\0';
    adw_message_dialog_set_response_enabled(dialog, "set", condition != NULL);
    adw_message_dialog_set_body(dialog, error != NULL && !blank
                                            ? error->message
                                            : _("Playing pauses whenever a comparison such as “ball.y<0” "
                                                "becomes true. Units are metres, seconds and radians."));
}

static void on_pause_answered(AdwMessageDialog *dialog, const char *response, CaromDocument *document)
{
    if (!g_str_equal(response, "cancel"))
        carom_clock_pause_when(
            carom_document_get_clock(document),
            g_str_equal(response, "set") ? parse_condition(field_of(dialog), document, NULL) : NULL);
}

static char *suggest_condition(CaromDocument *document, const Condition *present)
{
    if (present != NULL && condition_question(present) != NULL)
        return g_strdup(condition_text(present));
    const char *id = carom_document_get_selection(document)[0];
    bool moves = simulation_find_body(carom_document_get_simulation(document), id) != NO_BODY;
    return moves ? g_strconcat(id, ".y<0", NULL) : g_strdup("");
}

void pause_dialog_show(GtkWindow *parent, CaromDocument *document)
{
    const Condition *present = carom_clock_get_pause_condition(carom_document_get_clock(document));
    g_autofree char *text = suggest_condition(document, present);
    AdwMessageDialog *dialog =
        ask_for_text(parent, _("Pause When"), _("Condition"), text, present != NULL ? _("_Never") : NULL);
    formula_entry_attach(GTK_ENTRY(field_of(dialog)), document);
    check_condition(field_of(dialog), document);
    g_signal_connect_object(field_of(dialog), "changed", G_CALLBACK(check_condition), document,
                            G_CONNECT_DEFAULT);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_pause_answered), document, G_CONNECT_DEFAULT);
}
