/* Keeps the window's work: Save, Save As, export to R.U.B.E., and the question before work is dropped. */
#include "config.h"

#include "app/window-private.h"

#include "app/controls.h"
#include "app/dialogs.h"
#include "app/file-chooser.h"
#include "app/recent-files.h"
#include "editor/document-file.h"
#include "formats/scene-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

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
    if (self->errand != ERRAND_NONE)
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

/* The chooser has asked before replacing the name as typed, but not this longer one. */
static GFile *dup_with_extension(GFile *file, const char *extension)
{
    g_autofree char *name = g_file_get_basename(file);
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *longer_name = g_strconcat(name, extension, NULL);
    g_autoptr(GFile) longer = g_file_get_child(folder, longer_name);
    return g_object_ref(strchr(name, '.') || g_file_query_exists(longer, NULL) ? file : longer);
}

static void on_name_chosen(GtkWindow *window, GFile *chosen)
{
    CaromWindow *self = CAROM_WINDOW(window);
    if (!chosen) {
        drop_errand(self);
        return;
    }
    g_autoptr(GFile) file = dup_with_extension(chosen, ".carom");
    save_to(self, file, SAVE_ANYWAY);
}

static void ask_for_name(CaromWindow *self, const char *title, const char *kind, const char *extension,
                         FileAnswer answer)
{
    g_autofree char *stem = carom_document_suggest_name(self->document);
    *strrchr(stem, '.') = '\0';
    g_autofree char *name = g_strconcat(stem, ".", extension, NULL);
    FileQuestion question = {
        .action = GTK_FILE_CHOOSER_ACTION_SAVE,
        .title = title,
        .filter = file_filter_new(kind, (const char *[]){extension, NULL}),
        .beside = window_get_users_file(self),
        .name = name,
    };
    file_chooser_ask(GTK_WINDOW(self), &question, answer);
}

static void save_as(CaromWindow *self)
{
    ask_for_name(self, _("Save As"), _("Carom Scenes"), "carom", on_name_chosen);
}

static bool export_rube(CaromWindow *self, GFile *file, GStrv *warnings, GError **error)
{
    GFile *source = carom_document_get_source(self->document);
    GFile *own = carom_document_get_file(self->document);
    if (!g_file_peek_path(file) || (source && g_file_equal(file, source)) ||
        (own && g_file_equal(file, own))) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                            _("Choose a local file other than the one that the scene came from."));
        return false;
    }
    return scene_save_as(carom_document_get_scene(self->document), g_file_peek_path(file), FORMAT_RUBE,
                         warnings, error);
}

static void on_rube_name_chosen(GtkWindow *window, GFile *chosen)
{
    if (!chosen)
        return;
    g_autoptr(GFile) file = dup_with_extension(chosen, ".json");
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) warnings = NULL;
    if (!export_rube(CAROM_WINDOW(window), file, &warnings, &error))
        widget_show_error(GTK_WIDGET(window), _("Could Not Export the Scene"), error);
    else if (warnings && *warnings)
        report_show(window, _("Exported with Remarks"),
                    _("The R.U.B.E. format cannot hold all of this scene."), (const char *const *)warnings);
    else
        window_toast(CAROM_WINDOW(window), _("The scene was exported."), NULL, NULL);
}

static void on_export_rube(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    ask_for_name(self, _("Export for Box2D"), _("R.U.B.E. Scenes"), "json", on_rube_name_chosen);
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
        {"export-rube", on_export_rube},
        {"save", on_save},
        {"save-as", on_save_as},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
