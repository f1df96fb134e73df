/* One plot, drawn from the run. */
#include "config.h"

#include "app/panels/plot-view.h"

#include "app/widgets/widget-theme.h"
#include "app/widgets/widgets.h"
#include "render/charts/plot.h"

#include <glib/gi18n-lib.h>

struct _CaromPlotView {
    GtkWidget parent;
    CaromDocument *document;
    const Object *plot;
    int corner;
};

G_DEFINE_FINAL_TYPE(CaromPlotView, carom_plot_view, GTK_TYPE_WIDGET)

static Chart *dup_chart(CaromPlotView *self)
{
    Chart *chart = plot_dup_chart(&self->plot->plot, carom_document_get_timeline(self->document));
    chart->legend_gap = self->corner;
    return chart;
}

static Painter painter_for(GtkWidget *widget, cairo_t *cr)
{
    return (Painter){cr, camera_make(gtk_widget_get_width(widget), gtk_widget_get_height(widget)),
                     widget_theme(widget)};
}

static void carom_plot_view_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
    int scale = gtk_widget_get_scale_factor(widget);
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * scale, height * scale);
    cairo_surface_set_device_scale(picture, scale, scale);
    Painter painter = painter_for(widget, cairo_create(picture));
    g_autoptr(Chart) chart = dup_chart(CAROM_PLOT_VIEW(widget));
    chart_draw(chart, &painter);
    cairo_destroy(painter.cr);

    g_autoptr(GdkTexture) texture = texture_new_for_image(picture);
    gtk_snapshot_append_texture(snapshot, texture, &GRAPHENE_RECT_INIT(0, 0, width, height));
    cairo_surface_destroy(picture);
}

static void on_drag(GtkGesture *gesture, double unused_x, double unused_y, CaromPlotView *self)
{
    Vec2 pixel;
    gtk_gesture_get_point(gesture, gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)),
                          &pixel.x, &pixel.y);
    g_autoptr(Chart) chart = dup_chart(self);
    Painter painter = painter_for(GTK_WIDGET(self), NULL);
    int step = chart_index_at(chart, &painter, pixel);
    if (step >= 0)
        carom_clock_seek(carom_document_get_clock(self->document), step);
}

static void carom_plot_view_finalize(GObject *object)
{
    CaromPlotView *self = CAROM_PLOT_VIEW(object);
    g_object_unref(self->document);
    object_unref(self->plot);
    G_OBJECT_CLASS(carom_plot_view_parent_class)->finalize(object);
}

static void carom_plot_view_class_init(CaromPlotViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = carom_plot_view_finalize;
    GTK_WIDGET_CLASS(class)->snapshot = carom_plot_view_snapshot;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void carom_plot_view_init(CaromPlotView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    gtk_widget_set_size_request(widget, 290, 120);
    gtk_widget_set_hexpand(widget, TRUE);
    widget_theme_watch(widget, gtk_widget_queue_draw);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
}

GtkWidget *carom_plot_view_new(CaromDocument *document, const Object *plot, int corner)
{
    CaromPlotView *self = g_object_new(CAROM_TYPE_PLOT_VIEW, NULL);
    self->document = g_object_ref(document);
    self->plot = object_ref(plot);
    self->corner = corner;
    g_autofree char *values = g_strjoinv(", ", plot->plot.values);
    g_autofree char *name = g_strdup_printf(_("Plot of %s"), values);
    control_set_name(GTK_WIDGET(self), name);
    g_signal_connect_object(carom_document_get_clock(document), "changed", G_CALLBACK(gtk_widget_queue_draw),
                            self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
