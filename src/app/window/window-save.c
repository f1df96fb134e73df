/* Keeps the window's work: Save, Save As, and the question before work is dropped. */
#include "config.h"

#include "app/window/window-private.h"

#include "app/dialogs/dialogs.h"
#include "app/widgets/file-chooser.h"
#include "app/window/command-group.h"
#include "app/window/recent-files.h"
#include "editor/document/document-file.h"

#include <glib/gi18n-lib.h>

static void save_to(CaromWindow *self, GFile *file, SaveMode mode);
static void save_as(CaromWindow *self);

static void drop_errand(CaromWindow *self)
{
    self->errand = ERRAND_NONE;
    g_clear_object(&self->file_to_open);
}

static void run_errand(CaromWindow *self)
{
    Errand errand = self->errand;
    g_autoptr(GFile) file = g_steal_pointer(&self->file_to_open);
    drop_errand(self);
    if (errand == ERRAND_NEW) {
        window_stop_opening(self);
        carom_document_start_over(self->document, NULL);
    } else if (errand == ERRAND_OPEN) {
        window_open_now(self, file);
    } else if (errand == ERRAND_CLOSE) {
        gtk_window_destroy(GTK_WINDOW(self));
    }
}

static void save(CaromWindow *self)
{
    GFile *file = carom_document_get_file(self->document);
    if (file)
        save_to(self, file, SAVE_UNLESS_CHANGED);
    else
        save_as(self);
}

static void on_answer(CaromWindow *self, const char *answer)
{
    if (g_str_equal(answer, "save"))
        save(self);
    else if (g_str_equal(answer, "save-as"))
        save_as(self);
    else if (g_str_equal(answer, "overwrite"))
        save_to(self, carom_document_get_file(self->document), SAVE_ANYWAY);
    else if (g_str_equal(answer, "discard"))
        run_errand(self);
    else
        drop_errand(self);
}

static void ask(CaromWindow *self, const char *heading, const char *body, const Answer *answers)
{
    AdwMessageDialog *dialog = question_new(GTK_WINDOW(self), heading, body, answers);
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_answer), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void run_errand_if_saved(CaromWindow *self)
{
    if (self->errand == ERRAND_NONE || !carom_document_get_modified(self->document)) {
        run_errand(self);
        return;
    }
    g_autofree char *body = g_strdup_printf(_("“%s” has changes that will be lost unless they are saved."),
                                            carom_document_get_title(self->document));
    const Answer answers[] = {
        {"cancel", _("_Cancel")},
        {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
        {"save", _("_Save"), ADW_RESPONSE_SUGGESTED},
        {NULL},
    };
    ask(self, _("Save Changes?"), body, answers);
}

void window_request(CaromWindow *self, Errand errand, GFile *file)
{
    if (self->errand != ERRAND_NONE || !command_may_proceed(GTK_WINDOW(self)))
        return;
    self->errand = errand;
    g_set_object(&self->file_to_open, file);
    run_errand_if_saved(self);
}

static void ask_about_change_on_disk(CaromWindow *self)
{
    g_autofree char *body =
        g_strdup_printf(_("Another program has changed “%s”. Saving over it would lose those changes."),
                        carom_document_get_title(self->document));
    const Answer answers[] = {
        {"cancel", _("_Cancel")},
        {"overwrite", _("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE},
        {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
        {NULL},
    };
    ask(self, _("File Changed on Disk"), body, answers);
}

static void ask_about_failure(CaromWindow *self, const GError *error)
{
    g_autofree char *body =
        g_strconcat(error->message, "\n\n",
                    _("Nothing is lost: the scene is still open, and no file was changed."), NULL);
    const Answer answers[] = {
        {"cancel", _("_Cancel")},
        {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
        {NULL},
    };
    ask(self, _("Could Not Save the Scene"), body, answers);
}

static void on_saved(GObject *document, GAsyncResult *result, gpointer data)
{
    g_autoptr(CaromWindow) self = data;
    g_autoptr(GError) error = NULL;
    bool saved = carom_document_save_finish(CAROM_DOCUMENT(document), result, &error);
    g_application_release(g_application_get_default());
    if (!gtk_window_get_application(GTK_WINDOW(self)))
        return;

    if (saved) {
        self->told_of_change_on_disk = false;
        recent_files_add(self->settings, carom_document_get_file(self->document));
        run_errand_if_saved(self);
    } else if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG)) {
        ask_about_change_on_disk(self);
    } else {
        ask_about_failure(self, error);
    }
}

static void save_to(CaromWindow *self, GFile *file, SaveMode mode)
{
    g_application_hold(g_application_get_default());
    carom_document_save_async(self->document, file, mode, on_saved, g_object_ref(self));
}

static void on_name_chosen(GtkWindow *self, GFile *file, gpointer unused)
{
    if (file)
        save_to(CAROM_WINDOW(self), file, SAVE_ANYWAY);
    else
        drop_errand(CAROM_WINDOW(self));
}

static void save_as(CaromWindow *self)
{
    file_ask_to_save(&(FileQuestion){GTK_WINDOW(self), self->document, _("Save As"), on_name_chosen},
                     _("Carom Scenes"), NULL, "carom");
}

static void on_save(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    save(self);
}

static void on_save_as(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    save_as(self);
}

void window_add_save_actions(CaromWindow *self)
{
    static const GActionEntry entries[] = {
        {"save", on_save},
        {"save-as", on_save_as},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
