/* The ruler's pointer and keys. It is a GtkRange only because GTK lets screen readers read and set the
 * value of nothing else; the look and the gestures are all its own. */
#include "config.h"

#include "app/timeline/timeline-ruler.h"

#include "app/dialogs/playback-dialogs.h"
#include "app/timeline/playback-actions.h"
#include "app/timeline/ruler-paint.h"
#include "app/widgets/widget-theme.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define GROWTH 1.5
#define ZOOM_STEP 1.3

enum {
    SHORTEST_SPAN = 12,
    FIRST_SECONDS = 10, /* of playback, on the ruler of a new run */
    REACH = 4,          /* pixels within which the pointer is on a thing */
    LEAST_WIDTH = 160,
    SCROLL_PIXELS = 40,
};

struct _CaromTimelineRuler {
    GtkRange parent_instance;

    CaromClock *clock;
    bool zoomed; /* otherwise the view fits the run */
    double first, span;
    int followed_step;
    double pointer_x;
    int loop_anchor; /* the end of the loop that a drag leaves alone, or -1 while it scrubs */
    bool updating;
};

G_DEFINE_FINAL_TYPE(CaromTimelineRuler, carom_timeline_ruler, GTK_TYPE_RANGE)

static Timeline *timeline_of(CaromTimelineRuler *self)
{
    return carom_clock_get_timeline(self->clock);
}

/* The view */

/* It grows in jumps, so that the marks stand still while a run plays. */
static double whole_span(CaromTimelineRuler *self)
{
    const Timeline *timeline = timeline_of(self);
    const WorldParameters *world = &scene_world(timeline_start_scene(timeline))->world;
    StepRange ghost = {0, 0};
    timeline_ghost_range(timeline, &ghost);
    double span = CLAMP(FIRST_SECONDS * world->rate * world->time_scale, SHORTEST_SPAN, 1e6);
    while (span < MAX(timeline_end(timeline), ghost.last))
        span *= GROWTH;
    return span;
}

static RulerView view_of(CaromTimelineRuler *self)
{
    double width = MAX(gtk_widget_get_width(GTK_WIDGET(self)), LEAST_WIDTH);
    return self->zoomed ? (RulerView){self->first, self->span, width}
                        : (RulerView){0, whole_span(self), width};
}

static void set_view(CaromTimelineRuler *self, double first, double span)
{
    double whole = whole_span(self);
    self->zoomed = span < whole;
    self->span = span;
    self->first = CLAMP(first, 0, fmax(whole - span, 0));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void zoom_about(CaromTimelineRuler *self, double step, double factor)
{
    RulerView view = view_of(self);
    double span = fmax(view.span / factor, SHORTEST_SPAN);
    set_view(self, step - (step - view.first) * span / view.span, span);
}

void carom_timeline_ruler_zoom(CaromTimelineRuler *self, double factor)
{
    zoom_about(self, timeline_destination(timeline_of(self)), factor);
}

double carom_timeline_ruler_locate(CaromTimelineRuler *self, int step)
{
    return ruler_x(view_of(self), step);
}

static int step_under(CaromTimelineRuler *self, double x)
{
    return (int)CLAMP(round(ruler_step(view_of(self), x)), 0, timeline_end(timeline_of(self)));
}

static bool is_within_reach(CaromTimelineRuler *self, int step, double x)
{
    return fabs(carom_timeline_ruler_locate(self, step) - x) <= REACH;
}

static int snapped_step_under(CaromTimelineRuler *self, double x)
{
    int count;
    const Bookmark *bookmarks = timeline_bookmarks(timeline_of(self), &count);
    for (int i = 0; i < count; i++) {
        if (is_within_reach(self, bookmarks[i].step, x))
            return bookmarks[i].step;
    }
    return step_under(self, x);
}

static void on_clock_changed(CaromTimelineRuler *self)
{
    const Timeline *timeline = timeline_of(self);
    int step = timeline_destination(timeline);
    if (self->zoomed) {
        bool ahead = step > self->first + self->span;
        bool turn_page = step != self->followed_step && (ahead || step < self->first);
        set_view(self, turn_page ? step - self->span * (ahead ? 0.1 : 0.9) : self->first, self->span);
    }
    self->followed_step = step;
    gtk_widget_queue_draw(GTK_WIDGET(self));

    /* A screen reader would never stop talking during play. */
    if (carom_clock_get_playing(self->clock))
        return;
    g_autofree char *text = ruler_describe(timeline, step, (StepRange){step, step});
    self->updating = true;
    gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(self)), step, 0,
                             MAX(timeline_end(timeline), step), 1, 10, 0);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, -1);
    self->updating = false;
}

static void carom_timeline_ruler_value_changed(GtkRange *range)
{
    CaromTimelineRuler *self = CAROM_TIMELINE_RULER(range);
    if (self->clock != NULL && !self->updating)
        carom_clock_seek(self->clock, (int)round(gtk_range_get_value(range)));
}

/* The pointer */

/* The far end of the loop, if `x` is on one of its ends; otherwise -1. */
static int loop_end_opposite(CaromTimelineRuler *self, double x)
{
    StepRange loop;
    if (!timeline_loop(timeline_of(self), &loop))
        return -1;
    return is_within_reach(self, loop.first, x)  ? loop.last
           : is_within_reach(self, loop.last, x) ? loop.first
                                                 : -1;
}

static void drag_to(CaromTimelineRuler *self, double x)
{
    int step = snapped_step_under(self, x);
    if (self->loop_anchor < 0)
        carom_clock_seek(self->clock, step);
    else
        timeline_set_loop(timeline_of(self),
                          &(StepRange){MIN(step, self->loop_anchor), MAX(step, self->loop_anchor)});
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_begin(GtkEventController *drag, double x, double y, CaromTimelineRuler *self)
{
    bool shifted = (gtk_event_controller_get_current_event_state(drag) & GDK_SHIFT_MASK) != 0;
    self->loop_anchor = shifted ? snapped_step_under(self, x) : loop_end_opposite(self, x);
    drag_to(self, x);
}

static void on_drag_update(GtkGestureDrag *drag, double dx, double dy, CaromTimelineRuler *self)
{
    double x;
    gtk_gesture_drag_get_start_point(drag, &x, NULL);
    drag_to(self, x + dx);
}

static void on_click(GtkGestureClick *click, int presses, double x, double y, CaromTimelineRuler *self)
{
    if (presses == 2)
        bookmark_dialog_show(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), self->clock,
                             snapped_step_under(self, x));
}

static void on_motion(GtkEventControllerMotion *motion, double x, double y, CaromTimelineRuler *self)
{
    self->pointer_x = x;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), loop_end_opposite(self, x) >= 0 ? "ew-resize" : NULL);
}

static gboolean on_scroll(GtkEventController *scroll, double dx, double dy, CaromTimelineRuler *self)
{
    RulerView view = view_of(self);
    if (gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(scroll)) ==
        GDK_SCROLL_UNIT_SURFACE) {
        dx /= SCROLL_PIXELS;
        dy /= SCROLL_PIXELS;
    }
    if (fabs(dx) > fabs(dy) || (gtk_event_controller_get_current_event_state(scroll) & GDK_SHIFT_MASK) != 0)
        set_view(self, ruler_step(view, RULER_MARGIN + (dx + dy) * SCROLL_PIXELS), view.span);
    else
        zoom_about(self, ruler_step(view, self->pointer_x), pow(ZOOM_STEP, -dy));
    return GDK_EVENT_STOP;
}

static gboolean carom_timeline_ruler_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                                   GtkTooltip *tooltip)
{
    CaromTimelineRuler *self = CAROM_TIMELINE_RULER(widget);
    const char *hint = _("Drag to scrub, Shift+drag to loop, scroll to zoom, double-click to bookmark");
    if (by_keyboard || ruler_step(view_of(self), x - REACH) > timeline_end(timeline_of(self))) {
        gtk_tooltip_set_text(tooltip, hint);
        return TRUE;
    }
    StepRange near = {step_under(self, x - REACH), step_under(self, x + REACH)};
    g_autofree char *text = ruler_describe(timeline_of(self), snapped_step_under(self, x), near);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

/* Keys */

static void go_to_bookmark(CaromTimelineRuler *self, int direction)
{
    int count;
    const Bookmark *bookmarks = timeline_bookmarks(timeline_of(self), &count);
    int here = timeline_destination(timeline_of(self));
    for (int i = 0; i < count; i++) {
        int step = bookmarks[direction > 0 ? i : count - 1 - i].step;
        if ((step - here) * direction > 0) {
            carom_clock_seek(self->clock, step);
            return;
        }
    }
    carom_clock_seek(self->clock, direction > 0 ? timeline_end(timeline_of(self)) : 0);
}

static gboolean on_key(GtkEventControllerKey *keys, guint keyval, guint code, GdkModifierType modifiers,
                       CaromTimelineRuler *self)
{
    if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
        return GDK_EVENT_PROPAGATE;
    if (playback_steps_for_key(keyval) != 0)
        carom_clock_step(self->clock, playback_steps_for_key(keyval));
    else if (keyval == GDK_KEY_Home || keyval == GDK_KEY_End)
        carom_clock_seek(self->clock, keyval == GDK_KEY_End ? timeline_end(timeline_of(self)) : 0);
    else if (keyval == GDK_KEY_Page_Up || keyval == GDK_KEY_Page_Down)
        go_to_bookmark(self, keyval == GDK_KEY_Page_Down ? 1 : -1);
    else if (keyval == GDK_KEY_plus || keyval == GDK_KEY_equal || keyval == GDK_KEY_KP_Add)
        carom_timeline_ruler_zoom(self, ZOOM_STEP);
    else if (keyval == GDK_KEY_minus || keyval == GDK_KEY_KP_Subtract)
        carom_timeline_ruler_zoom(self, 1 / ZOOM_STEP);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

/* The widget */

static void carom_timeline_ruler_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                         int *minimum, int *natural, int *minimum_baseline,
                                         int *natural_baseline)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, "0");
    int line;
    pango_layout_get_pixel_size(layout, NULL, &line);
    *minimum = *natural =
        orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : line + 1 + RULER_TRACK_HEIGHT;
}

/* The range's trough is hidden, and there is no other child to place. */
static void carom_timeline_ruler_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
}

static void carom_timeline_ruler_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    CaromTimelineRuler *self = CAROM_TIMELINE_RULER(widget);
    Theme theme = widget_theme(widget);
    RulerView view = view_of(self);
    int height = gtk_widget_get_height(widget);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, view.width, height));
    ruler_paint(cr, timeline_of(self), view, height, &theme, layout);
    cairo_destroy(cr);
}

static void carom_timeline_ruler_finalize(GObject *object)
{
    g_object_unref(CAROM_TIMELINE_RULER(object)->clock);
    G_OBJECT_CLASS(carom_timeline_ruler_parent_class)->finalize(object);
}

static void carom_timeline_ruler_class_init(CaromTimelineRulerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = carom_timeline_ruler_finalize;
    GTK_RANGE_CLASS(class)->value_changed = carom_timeline_ruler_value_changed;
    widget_class->measure = carom_timeline_ruler_measure;
    widget_class->size_allocate = carom_timeline_ruler_size_allocate;
    widget_class->snapshot = carom_timeline_ruler_snapshot;
    widget_class->query_tooltip = carom_timeline_ruler_query_tooltip;
    gtk_widget_class_set_css_name(widget_class, "ruler");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void silence_the_range(GtkWidget *widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
    }
    gtk_widget_hide(gtk_widget_get_first_child(widget));
}

static GtkEventController *listen(CaromTimelineRuler *self, gpointer controller, const char *signal,
                                  GCallback handler)
{
    g_signal_connect(controller, signal, handler, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

static void carom_timeline_ruler_init(CaromTimelineRuler *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    silence_the_range(widget);
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, NULL);
    control_set_name(widget, _("Timeline"));

    GtkEventController *drag = listen(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_drag_begin));
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    listen(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_click));
    listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    /* GTK 4.22 gives a range its own scroll controller later, so this one has to come before it. */
    GtkEventController *scroll = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    gtk_event_controller_set_propagation_phase(scroll, GTK_PHASE_CAPTURE);
    listen(self, scroll, "scroll", G_CALLBACK(on_scroll));
    listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    widget_theme_watch(widget, gtk_widget_queue_draw);
}

GtkWidget *carom_timeline_ruler_new(CaromClock *clock)
{
    CaromTimelineRuler *self = g_object_new(CAROM_TYPE_TIMELINE_RULER, NULL);
    self->clock = g_object_ref(clock);
    g_signal_connect_object(clock, "changed", G_CALLBACK(on_clock_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(clock, "notify::playing", G_CALLBACK(on_clock_changed), self, G_CONNECT_SWAPPED);
    on_clock_changed(self);
    return GTK_WIDGET(self);
}
