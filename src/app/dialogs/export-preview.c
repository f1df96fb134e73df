/* Draws the preview as the export itself is drawn, in another thread, since a strobe picture replays the run.
 */
#include "config.h"

#include "app/dialogs/export-preview.h"

#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define DRAWING_KEY "drawing"

enum {
    PREVIEW_WIDTH = 280,
    PREVIEW_HEIGHT = 170,
    OVERSAMPLING = 2,
};

typedef struct {
    Export export;
    GStrv selection;
    char *followed;
    Timeline *timeline;
} Drawing;

static void drawing_free(Drawing *drawing)
{
    g_strfreev(drawing->selection);
    g_free(drawing->followed);
    timeline_free(drawing->timeline);
    g_free(drawing);
}

static void draw(GTask *task, gpointer preview, gpointer data, GCancellable *cancellable)
{
    Drawing *drawing = data;
    g_autoptr(GBytes) png = export_render(&drawing->export, drawing->timeline, cancellable, NULL);
    g_task_return_pointer(task, png ? gdk_texture_new_from_bytes(png, NULL) : NULL, g_object_unref);
}

/* What cannot be drawn is left for the export to explain. */
static void on_drawn(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkPicture) picture = data;
    g_autoptr(GdkTexture) texture = g_task_propagate_pointer(G_TASK(result), NULL);
    if (texture)
        gtk_picture_set_paintable(picture, GDK_PAINTABLE(texture));
}

static void abandon(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    g_object_unref(cancellable);
}

void export_preview_show(GtkWidget *preview, const Export *export, const Timeline *timeline)
{
    Drawing *drawing = g_new(Drawing, 1);
    *drawing = (Drawing){*export, g_strdupv((GStrv) export->selection), g_strdup(export->followed),
                         timeline_copy(timeline)};
    Export *small = &drawing->export;
    double shrink =
        OVERSAMPLING * MIN((double)PREVIEW_WIDTH / export->width, (double)PREVIEW_HEIGHT / export->height);
    small->format = EXPORT_PNG;
    small->width = MAX((int)(shrink * export->width), SMALLEST_PAPER_SIDE);
    small->height = MAX((int)(shrink * export->height), SMALLEST_PAPER_SIDE);
    small->zoom *= shrink;
    small->selection = (const char *const *)drawing->selection;
    small->followed = drawing->followed;
    if (export_format_is_animated(export->format))
        small->steps.last = small->steps.first;

    GCancellable *cancellable = g_cancellable_new();
    g_object_set_data_full(G_OBJECT(preview), DRAWING_KEY, cancellable, abandon);
    g_autoptr(GTask) task =
        g_task_new(NULL, cancellable, on_drawn, g_object_ref(gtk_widget_get_last_child(preview)));
    g_task_set_task_data(task, drawing, (GDestroyNotify)drawing_free);
    g_task_run_in_thread(task, draw);
}

/* As an overlay the picture has no say in the dialog's size. */
GtkWidget *export_preview_new(void)
{
    GtkWidget *picture = gtk_picture_new();
    control_set_name(picture, _("Preview"));
    GtkWidget *preview = g_object_new(GTK_TYPE_OVERLAY, "width-request", PREVIEW_WIDTH, "height-request",
                                      PREVIEW_HEIGHT, "vexpand", TRUE, NULL);
    gtk_widget_add_css_class(preview, "export-preview");
    gtk_overlay_add_overlay(GTK_OVERLAY(preview), picture);
    return preview;
}
