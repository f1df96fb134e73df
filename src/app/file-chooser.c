/* Asks for a file. */
#include "config.h"

#include "app/file-chooser.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GtkWindow *parent;
    FileAnswer answer;
} Asker;

static void on_response(GtkNativeDialog *dialog, int response, Asker *asker)
{
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog)) : NULL;
    asker->answer(asker->parent, file);
    g_free(asker);
    g_object_unref(dialog);
}

void file_chooser_ask(GtkWindow *parent, const FileQuestion *question, FileAnswer answer)
{
    GtkFileChooserNative *dialog =
        gtk_file_chooser_native_new(question->title, parent, question->action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autoptr(GtkFileFilter) filter = question->filter;
    g_autoptr(GtkFileFilter) everything = gtk_file_filter_new();
    gtk_file_filter_set_name(everything, _("All Files"));
    gtk_file_filter_add_pattern(everything, "*");
    gtk_file_chooser_add_filter(chooser, filter);
    gtk_file_chooser_add_filter(chooser, everything);

    g_autoptr(GFile) folder = question->beside ? g_file_get_parent(question->beside) : NULL;
    if (folder)
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    if (question->name)
        gtk_file_chooser_set_current_name(chooser, question->name);

    Asker *asker = g_new(Asker, 1);
    *asker = (Asker){parent, answer};
    g_signal_connect(dialog, "response", G_CALLBACK(on_response), asker);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

GtkFileFilter *file_filter_new(const char *name, const char *const *extensions)
{
    GtkFileFilter *filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, name);
    for (; *extensions; extensions++)
        gtk_file_filter_add_suffix(filter, *extensions);
    return filter;
}
