/* A touch screen, a touchpad and a fine wheel for the tests. */
#include "devices.h"

#include "screen.h"

#include <X11/Xatom.h>
#include <X11/extensions/XInput2.h>
#include <gdk/x11/gdkx.h>

/* Xvfb's core pointer, and the mouse behind it that XTEST does not use. */
enum {
    CORE_POINTER = 2,
    SPARE_MOUSE = 6,
};

static Display *connection(void)
{
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static void deliver(Ui *ui, XIEvent *data)
{
    int first_event, first_error;
    gboolean handled;
    data->type = GenericEvent;
    data->display = connection();
    data->serial = NextRequest(connection());
    data->time = (Time)(g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND);
    XQueryExtension(connection(), "XInputExtension", &data->extension, &first_event, &first_error);
    XEvent event = {.xcookie = {.type = GenericEvent,
                                .serial = data->serial,
                                .display = data->display,
                                .extension = data->extension,
                                .evtype = data->evtype,
                                .data = data}};
    g_signal_emit_by_name(gdk_display_get_default(), "xevent", &event, &handled);
    ui_settle(ui);
    /* The server has not seen this event, so only an idle main loop shows that it has been handled. */
    while (g_main_context_iteration(NULL, FALSE))
        continue;
}

static XIDeviceEvent event_at(Ui *ui, int type, Vec2 pixel)
{
    Vec2 on_screen = screen_locate(GTK_WIDGET(carom_window_get_canvas(ui->window)), pixel);
    Window window = gdk_x11_surface_get_xid(gtk_native_get_surface(GTK_NATIVE(ui->window))), child;
    int x, y;
    XTranslateCoordinates(connection(), window, DefaultRootWindow(connection()), 0, 0, &x, &y, &child);
    return (XIDeviceEvent){.evtype = type,
                           .deviceid = CORE_POINTER,
                           .sourceid = SPARE_MOUSE,
                           .root = DefaultRootWindow(connection()),
                           .event = window,
                           .root_x = on_screen.x,
                           .root_y = on_screen.y,
                           .event_x = on_screen.x - x,
                           .event_y = on_screen.y - y};
}

static void touch(Ui *ui, int type, int finger, Vec2 pixel)
{
    XIDeviceEvent event = event_at(ui, type, pixel);
    event.detail = finger + 1;
    event.flags = finger == 0 ? XITouchEmulatingPointer : 0;
    deliver(ui, (XIEvent *)&event);
}

void finger_down(Ui *ui, int finger, Vec2 pixel)
{
    touch(ui, XI_TouchBegin, finger, pixel);
}

void finger_move(Ui *ui, int finger, Vec2 pixel)
{
    touch(ui, XI_TouchUpdate, finger, pixel);
}

void finger_up(Ui *ui, int finger, Vec2 pixel)
{
    touch(ui, XI_TouchEnd, finger, pixel);
}

static void set_flag(Ui *ui, const char *property, unsigned char value)
{
    XIChangeProperty(connection(), SPARE_MOUSE, XInternAtom(connection(), property, False), XA_INTEGER, 8,
                     PropModeReplace, &value, 1);
    ui_settle(ui);
}

/* GDK knows a touchpad by a property of its driver's, which it reads when the device is plugged in. */
static void plug_in(Ui *ui, Scroller scroller)
{
    static const char tapping[] = "libinput Tapping Enabled";
    set_flag(ui, "Device Enabled", 0);
    if (scroller == SCROLLER_TOUCHPAD)
        set_flag(ui, tapping, 1);
    else
        XIDeleteProperty(connection(), SPARE_MOUSE, XInternAtom(connection(), tapping, False));
    set_flag(ui, "Device Enabled", 1);

    XIValuatorClassInfo axes[] = {{.type = XIValuatorClass, .number = 0},
                                  {.type = XIValuatorClass, .number = 1}};
    XIScrollClassInfo scrolls[] = {
        {.type = XIScrollClass, .number = 0, .scroll_type = XIScrollTypeHorizontal, .increment = 1},
        {.type = XIScrollClass, .number = 1, .scroll_type = XIScrollTypeVertical, .increment = 1},
    };
    XIAnyClassInfo *classes[] = {(XIAnyClassInfo *)&axes[0], (XIAnyClassInfo *)&axes[1],
                                 (XIAnyClassInfo *)&scrolls[0], (XIAnyClassInfo *)&scrolls[1]};
    XIDeviceChangedEvent change = {.evtype = XI_DeviceChanged,
                                   .deviceid = SPARE_MOUSE,
                                   .sourceid = SPARE_MOUSE,
                                   .reason = XIDeviceChange,
                                   .num_classes = G_N_ELEMENTS(classes),
                                   .classes = classes};
    deliver(ui, (XIEvent *)&change);
}

void scroll_smoothly(Ui *ui, Scroller scroller, Vec2 pixel, Vec2 notches, GdkModifierType modifiers)
{
    const Camera *camera = carom_document_get_camera(ui->document);
    Camera before = *camera;
    plug_in(ui, scroller);
    /* The axes give totals, so the first event only tells where they start. */
    for (int i = 0; i < 2; i++) {
        XIDeviceEvent event = event_at(ui, XI_Motion, pixel);
        unsigned char both_axes = 3;
        double totals[] = {i * notches.x, i * notches.y};
        event.valuators = (XIValuatorState){1, &both_axes, totals};
        event.mods.effective = (int)modifiers;
        deliver(ui, (XIEvent *)&event);
    }
    /* GDK holds smooth scrolling back, to merge it with what may follow. */
    UI_WAIT(ui, camera->scale != before.scale || !vec2_equal(camera->center, before.center));
}
