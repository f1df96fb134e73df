/* A zoomable picture of Minkowski space. */
#include "config.h"

#include "app/panels/minkowski-view.h"

#include "app/widgets/widget-theme.h"
#include "app/widgets/widgets.h"
#include "render/overlays/walkthrough.h"

#include <glib/gi18n-lib.h>

#define ZOOM_STEP 1.3
#define HEIGHT_PER_WIDTH 0.66

/* In pixels. The margin leaves room for the names of the outermost corners. */
#define PAN_STEP 24.0
#define FIT_MARGIN ((Vec2){40, 21})

enum {
    LEAST_WIDTH = 200,
    LEAST_HEIGHT = 170,
    MOST_HEIGHT = 420,
};

/* Gives the part of Minkowski space to show. */
typedef Aabb (*Framing)(const Inspection *inspection);

struct _CaromMinkowskiView {
    GtkWidget parent;
    CaromDocument *document;
    Camera camera;
    Framing framing; /* NULL once the user has zoomed or panned */
    Vec2 pointer;
    Vec2 dragged;
};

G_DEFINE_FINAL_TYPE(CaromMinkowskiView, carom_minkowski_view, GTK_TYPE_WIDGET)

static double key_height(CaromMinkowskiView *self)
{
    Theme theme = widget_theme(GTK_WIDGET(self));
    return walkthrough_key_height(&theme);
}

/* The pixel in the middle of the part above the key. */
static Vec2 middle_of(CaromMinkowskiView *self)
{
    return vec2(self->camera.width / 2.0, (self->camera.height - key_height(self)) / 2);
}

static void fit(CaromMinkowskiView *self, Aabb box)
{
    Vec2 room = vec2_scale(vec2_sub(middle_of(self), FIT_MARGIN), 2), size = aabb_size(box);
    double scale = MIN(room.x / size.x, room.y / size.y);
    self->camera.scale = isfinite(scale) && scale > 0 ? scale : 100;
    self->camera.center = aabb_center(box);
    camera_pan(&self->camera, vec2(0, -key_height(self) / 2));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    CaromMinkowskiView *self = CAROM_MINKOWSKI_VIEW(widget);
    const Overlays *overlays = carom_document_get_overlays(self->document);
    const Inspection *inspection = overlays->focus.inspection;
    if (!inspection)
        return;
    self->camera.width = gtk_widget_get_width(widget);
    self->camera.height = gtk_widget_get_height(widget);
    if (self->framing)
        fit(self, self->framing(inspection));

    cairo_t *cr = gtk_snapshot_append_cairo(
        snapshot, &GRAPHENE_RECT_INIT(0, 0, self->camera.width, self->camera.height));
    walkthrough_paint_space(&(Painter){cr, self->camera, widget_theme(widget)}, inspection, overlays);
    cairo_destroy(cr);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* Widening the panel enlarges the picture. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = *natural = LEAST_WIDTH;
        return;
    }
    double height = CLAMP(HEIGHT_PER_WIDTH * for_size, LEAST_HEIGHT, MOST_HEIGHT);
    *minimum = *natural = (int)(height + key_height(CAROM_MINKOWSKI_VIEW(widget)));
}

static void set_framing(CaromMinkowskiView *self, Framing framing)
{
    self->framing = framing;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void zoom(CaromMinkowskiView *self, Vec2 pixel, double steps)
{
    camera_zoom_at(&self->camera, pixel, pow(ZOOM_STEP, steps));
    set_framing(self, NULL);
}

static void pan(CaromMinkowskiView *self, Vec2 pixels)
{
    camera_pan(&self->camera, pixels);
    set_framing(self, NULL);
}

static void on_motion(CaromMinkowskiView *self, double x, double y)
{
    self->pointer = vec2(x, y);
}

static gboolean on_scroll(CaromMinkowskiView *self, double dx, double dy)
{
    zoom(self, self->pointer, -dy);
    return TRUE;
}

static void on_drag_begin(CaromMinkowskiView *self)
{
    self->dragged = vec2(0, 0);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_drag_update(CaromMinkowskiView *self, double x, double y)
{
    pan(self, vec2_sub(vec2(x, y), self->dragged));
    self->dragged = vec2(x, y);
}

static gboolean on_key(CaromMinkowskiView *self, guint keyval)
{
    static const Vec2 pans[] = {{PAN_STEP, 0}, {0, PAN_STEP}, {-PAN_STEP, 0}, {0, -PAN_STEP}};
    if (keyval >= GDK_KEY_Left && keyval <= GDK_KEY_Down)
        pan(self, pans[keyval - GDK_KEY_Left]);
    else if (keyval == GDK_KEY_plus || keyval == GDK_KEY_equal || keyval == GDK_KEY_KP_Add)
        zoom(self, middle_of(self), 1);
    else if (keyval == GDK_KEY_minus || keyval == GDK_KEY_KP_Subtract)
        zoom(self, middle_of(self), -1);
    else if (keyval == GDK_KEY_Home)
        set_framing(self, walkthrough_whole_space);
    else
        return FALSE;
    return TRUE;
}

static void dispose(GObject *object)
{
    g_clear_object(&CAROM_MINKOWSKI_VIEW(object)->document);
    G_OBJECT_CLASS(carom_minkowski_view_parent_class)->dispose(object);
}

static void carom_minkowski_view_class_init(CaromMinkowskiViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->snapshot = snapshot;
    widget_class->measure = measure;
    widget_class->get_request_mode = get_request_mode;
    gtk_widget_class_set_css_name(widget_class, "minkowski");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static GtkEventController *listen(CaromMinkowskiView *self, GtkEventController *controller,
                                  const char *signal, GCallback handler)
{
    g_signal_connect_swapped(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

static void carom_minkowski_view_init(CaromMinkowskiView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    self->camera = camera_make(LEAST_WIDTH, LEAST_HEIGHT);
    gtk_widget_set_focusable(widget, TRUE);
    gtk_widget_set_overflow(widget, GTK_OVERFLOW_HIDDEN);
    gtk_widget_set_cursor_from_name(widget, "grab");
    control_set_name(widget, _("Minkowski Space"));
    gtk_widget_set_tooltip_text(widget,
                                _("Every point of A less every point of B. Scroll to zoom and drag to pan."));
    widget_theme_watch(widget, gtk_widget_queue_resize);

    listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
           G_CALLBACK(on_scroll));
    GtkEventController *drag =
        listen(self, GTK_EVENT_CONTROLLER(gtk_gesture_drag_new()), "drag-update", G_CALLBACK(on_drag_update));
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
}

GtkWidget *carom_minkowski_view_new(CaromDocument *document)
{
    CaromMinkowskiView *self = g_object_new(CAROM_TYPE_MINKOWSKI_VIEW, NULL);
    self->document = g_object_ref(document);
    return GTK_WIDGET(self);
}

void carom_minkowski_view_show_best(CaromMinkowskiView *self)
{
    set_framing(self, walkthrough_best_view);
}

void carom_minkowski_view_show_all(CaromMinkowskiView *self)
{
    set_framing(self, walkthrough_whole_space);
}

void carom_minkowski_view_show_origin(CaromMinkowskiView *self)
{
    set_framing(self, walkthrough_near_origin);
}

const Camera *carom_minkowski_view_get_camera(CaromMinkowskiView *self)
{
    return &self->camera;
}
