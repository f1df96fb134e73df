/* Offers the work that a crash left unsaved. */
#include "config.h"

#include "app/window/recovery-dialog.h"

#include "app/dialogs/dialogs.h"
#include "editor/document/document-file.h"

#include <glib/gi18n-lib.h>

static void offer_first(CaromWindow *window, GPtrArray *recoveries);

static CaromWindow *window_with_room(CaromWindow *window)
{
    CaromDocument *document = carom_window_get_document(window);
    if (!carom_document_get_modified(document) && !carom_document_get_file(document))
        return window;
    CaromWindow *other = carom_window_new_sibling(window);
    gtk_window_present(GTK_WINDOW(other));
    return other;
}

static void on_response(GtkWindow *dialog, const char *response, CaromWindow *window)
{
    GPtrArray *recoveries = g_object_get_data(G_OBJECT(dialog), "recoveries");
    const Recovery *recovery = g_ptr_array_index(recoveries, 0);
    if (g_str_equal(response, "later"))
        return;
    if (g_str_equal(response, "recover")) {
        window = window_with_room(window);
        carom_window_recover(window, recovery);
    } else {
        recovery_discard(recovery);
    }
    g_ptr_array_remove_index(recoveries, 0);
    offer_first(window, recoveries);
}

static void offer_first(CaromWindow *window, GPtrArray *recoveries)
{
    if (recoveries->len == 0)
        return;
    const Recovery *recovery = g_ptr_array_index(recoveries, 0);
    g_autoptr(GDateTime) local = g_date_time_to_local(recovery->time);
    g_autofree char *time = g_date_time_format(local, "%x %X");
    /* Translators: a file's name, then a date and time. */
    g_autofree char *body = g_strdup_printf(_("Carom ended before “%s” was saved. There is a copy from %s."),
                                            recovery->title, time);
    const Response responses[] = {
        {"later", _("_Not Now")},
        {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
        {"recover", _("_Recover"), ADW_RESPONSE_SUGGESTED},
        {NULL},
    };
    AdwMessageDialog *dialog = question_new(GTK_WINDOW(window), _("Recover Unsaved Work?"), body, responses);
    g_object_set_data_full(G_OBJECT(dialog), "recoveries", g_ptr_array_ref(recoveries),
                           (GDestroyNotify)g_ptr_array_unref);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_response), window, G_CONNECT_DEFAULT);
    gtk_window_present(GTK_WINDOW(dialog));
}

void recovery_offer(CaromWindow *window)
{
    g_autofree char *folder = autosave_dup_default_folder();
    g_autoptr(GPtrArray) recoveries = recovery_list(folder);
    offer_first(window, recoveries);
}
