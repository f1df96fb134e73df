/* Saving the run as a recording, in another thread. */
#include "config.h"

#include "app/dialogs/recording-dialog.h"

#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "simulation/recording/recording.h"

#include <glib/gi18n-lib.h>

typedef struct {
    Timeline *timeline; /* a copy */
    char *path;
    GApplication *application; /* held, so that closing the window does not cut the save short */
} SaveJob;

static void save_job_free(gpointer data)
{
    SaveJob *job = data;
    timeline_free(job->timeline);
    g_free(job->path);
    g_free(job);
}

static void save_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const SaveJob *job = data;
    GError *error = NULL;
    if (recording_save(job->timeline, job->path, cancellable, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_saved(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) window = data;
    const SaveJob *job = g_task_get_task_data(G_TASK(result));
    g_autofree char *name = g_filename_display_basename(job->path);
    g_autofree char *message = g_strdup_printf(_("Saved “%s”"), name);
    g_autoptr(GError) error = NULL;
    bool saved = g_task_propagate_boolean(G_TASK(result), &error);

    if (gtk_widget_get_mapped(window) && saved)
        widget_show_toast(window, message);
    else if (gtk_widget_get_mapped(window))
        widget_show_error(window, _("Could Not Save the Recording"), error);
    else if (!saved)
        g_printerr("%s\n", error->message);
    g_application_release(job->application);
}

static void save_to(GtkWindow *parent, GFile *file, gpointer data)
{
    g_autoptr(CaromDocument) document = data;
    if (file == NULL)
        return;
    SaveJob *job = g_new(SaveJob, 1);
    *job = (SaveJob){timeline_copy(carom_document_get_timeline(document)), g_file_get_path(file),
                     G_APPLICATION(gtk_window_get_application(parent))};
    g_application_hold(job->application);

    if (timeline_end(job->timeline) * carom_clock_get_step_seconds(carom_document_get_clock(document)) > 1)
        widget_show_toast(GTK_WIDGET(parent), _("Saving the recording…"));
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_saved, g_object_ref(parent));
    g_task_set_task_data(task, job, save_job_free);
    g_task_run_in_thread(task, save_in_thread);
}

void recording_dialog_show(GtkWindow *parent, CaromDocument *document)
{
    carom_clock_set_playing(carom_document_get_clock(document), false);
    FileQuestion question = {parent, document, _("Save Recording"), save_to, g_object_ref(document)};
    file_ask_to_save(&question, _("Carom Recordings"), NULL, "caromrec");
}
