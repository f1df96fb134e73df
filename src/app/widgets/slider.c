/* Builds the sliders of the panels. */
#include "app/widgets/slider.h"
#include "app/widgets/widgets.h"

static void end_gesture(GtkWidget *slider)
{
    carom_document_end_gesture(g_object_get_data(G_OBJECT(slider), "carom-document"));
}

/* GtkRange claims the pointer, so a gesture of ours would never hear of the release. */
static gboolean on_event(GtkWidget *slider, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN || type == GDK_KEY_RELEASE)
        end_gesture(slider);
    return GDK_EVENT_PROPAGATE;
}

static void ignore_wheel(GtkWidget *slider)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(slider);
    for (unsigned i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_NONE);
    }
}

/* A round step, in the unit that is shown, that gives a hundred places or so. */
static double choose_step(const Property *property, double span)
{
    if (g_strcmp0(property->unit, "rad") == 0)
        return G_PI / 180;
    double step = pow(10, floor(log10(span / 50)));
    return property->type == PROPERTY_INTEGER ? MAX(step, 1) : step;
}

void slider_show(GtkWidget *slider, const Property *property, double value)
{
    if (gtk_widget_has_css_class(slider, "dragging"))
        return;
    /* Held at the end of the usual range, a larger value would be lost at the first touch. */
    double low =
        value < property->slider_low && value < 0 ? MAX(2 * value, property->minimum) : property->slider_low;
    double high = value > property->slider_high ? MIN(2 * value, property->maximum) : property->slider_high;
    double step = choose_step(property, high - low);
    gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(slider)), value, low, high, step, 10 * step,
                             0);
}

GtkWidget *slider_new(CaromDocument *document, const Property *property)
{
    GtkWidget *slider = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, NULL);
    slider_show(slider, property, property->slider_low);
    gtk_scale_set_has_origin(GTK_SCALE(slider), property->slider_low >= 0);
    gtk_widget_set_hexpand(slider, TRUE);
    gtk_widget_set_focus_on_click(slider, FALSE);
    control_set_name(slider, property_label(property));
    ignore_wheel(slider);

    g_object_set_data_full(G_OBJECT(slider), "carom-document", g_object_ref(document), g_object_unref);
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(on_event), slider);
    gtk_widget_add_controller(slider, events);
    return slider;
}

double slider_round(GtkRange *slider, double value)
{
    GtkAdjustment *range = gtk_range_get_adjustment(slider);
    double step = gtk_adjustment_get_step_increment(range);
    /* Dividing gives 0.07 where multiplying gives 0.07000000000000001. */
    double rounded = step < 1 ? round(value / step) / (1 / step) : round(value / step) * step;
    return CLAMP(rounded, gtk_adjustment_get_lower(range), gtk_adjustment_get_upper(range));
}
