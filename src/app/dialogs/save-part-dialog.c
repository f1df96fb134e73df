/* Asks for a part's name, and says as it is typed whether that is taken. */
#include "config.h"

#include "app/dialogs/save-part-dialog.h"

#include "app/dialogs/dialogs.h"
#include "app/widgets/widgets.h"
#include "editor/commands/parts.h"

#include <glib/gi18n-lib.h>

static char *dup_name(AdwMessageDialog *dialog)
{
    return g_strstrip(
        g_strdup(gtk_editable_get_text(GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog)))));
}

static void judge_name(AdwMessageDialog *dialog)
{
    g_autofree char *name = dup_name(dialog);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = part_dup_user_path(name, &error);
    bool taken = path && g_file_test(path, G_FILE_TEST_EXISTS);
    adw_message_dialog_set_body(dialog,
                                error   ? error->message
                                : taken ? _("The library has a part of this name, which will be replaced.")
                                        : _("It goes into your library, to be placed in any scene."));
    adw_message_dialog_set_response_enabled(dialog, "save", path != NULL);
    adw_message_dialog_set_response_label(dialog, "save", taken ? _("_Replace") : _("_Save"));
    adw_message_dialog_set_response_appearance(dialog, "save",
                                               taken ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
}

static void on_save(AdwMessageDialog *dialog, const char *response, CaromDocument *document)
{
    g_autofree char *name = dup_name(dialog);
    g_autoptr(GError) error = NULL;
    g_autofree char *message = part_save(document, name, &error)
                                   ? g_strdup_printf(_("“%s” is now in the library of parts"), name)
                                   : g_strdup_printf(_("The part was not saved. %s"), error->message);
    carom_document_notify_user(document, message);
}

static const char *suggest_name(CaromDocument *document)
{
    const Object *only =
        carom_document_count_selected(document) == 1
            ? scene_find(carom_document_get_scene(document), carom_document_get_selection(document)[0])
            : NULL;
    if (!only)
        return "";
    return object_as_group(only) && only->group.part ? only->group.part : only->id;
}

GtkWindow *save_part_dialog_new(GtkWindow *parent, CaromDocument *document)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "text", suggest_name(document), "activates-default", TRUE, NULL);
    control_set_name(entry, _("Name of the Part"));
    const Response responses[] = {
        {"cancel", _("_Cancel")}, {"save", _("_Save"), ADW_RESPONSE_SUGGESTED}, {NULL}};
    AdwMessageDialog *dialog = question_new(parent, _("Save as Part"), NULL, responses);
    adw_message_dialog_set_extra_child(dialog, entry);
    judge_name(dialog);
    gtk_widget_grab_focus(entry);
    g_signal_connect_object(entry, "changed", G_CALLBACK(judge_name), dialog, G_CONNECT_SWAPPED);
    g_signal_connect_object(dialog, "response::save", G_CALLBACK(on_save), document, G_CONNECT_DEFAULT);
    return GTK_WINDOW(dialog);
}
