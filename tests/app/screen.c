/* An X server of a test's own: its pointer, its keyboard and its picture. */
#include "screen.h"

#include <X11/XKBlib.h>
#include <X11/extensions/XTest.h>
#include <gdk/x11/gdkx.h>

enum {
    REPEAT_MS = 30
};

void screen_start(void)
{
    const char *size = g_strcmp0(g_getenv("GDK_SCALE"), "2") == 0 ? "2560x1600x24" : "1280x800x24";
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) server = g_subprocess_new(
        G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, &error, "Xvfb", "-displayfd", "1",
        "-screen", "0", size, "-dpi", "96", "-nolisten", "tcp", "-terminate", "-r", NULL);
    g_assert_no_error(error);

    g_autoptr(GDataInputStream) output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
    g_autofree char *number = g_data_input_stream_read_line(output, NULL, NULL, &error);
    g_assert_no_error(error);
    g_assert_nonnull(number);
    g_autofree char *name = g_strconcat(":", number, NULL);
    g_setenv("DISPLAY", name, TRUE);
    g_setenv("GDK_BACKEND", "x11", TRUE);
}

static Display *connection(void)
{
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static Window native_window(GtkNative *native)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

void screen_sync(void)
{
    XSync(connection(), False);
}

bool screen_has_events(void)
{
    return XPending(connection()) > 0;
}

Vec2 screen_locate(GtkWidget *widget, Vec2 point)
{
    GtkNative *native = gtk_widget_get_native(widget);
    Vec2 inset;
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), point.x, point.y, &point.x, &point.y);
    gtk_native_get_surface_transform(native, &inset.x, &inset.y);
    point = vec2_scale(vec2_add(point, inset), gtk_widget_get_scale_factor(widget));

    int x, y;
    Window child;
    XTranslateCoordinates(connection(), native_window(native), DefaultRootWindow(connection()), 0, 0, &x, &y,
                          &child);
    return vec2_add(point, vec2(x, y));
}

void screen_move_pointer(Vec2 pixel)
{
    XTestFakeMotionEvent(connection(), -1, (int)lround(pixel.x), (int)lround(pixel.y), CurrentTime);
}

void screen_set_button(unsigned button, bool down)
{
    XTestFakeButtonEvent(connection(), button, down, CurrentTime);
}

static void set_modifiers(GdkModifierType modifiers, bool down)
{
    static const struct {
        GdkModifierType mask;
        KeySym key;
    } keys[] = {{GDK_CONTROL_MASK, XK_Control_L}, {GDK_SHIFT_MASK, XK_Shift_L}, {GDK_ALT_MASK, XK_Alt_L}};

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (modifiers & keys[i].mask)
            XTestFakeKeyEvent(connection(), XKeysymToKeycode(connection(), keys[i].key), down, CurrentTime);
}

void screen_set_key(guint keyval, GdkModifierType modifiers, bool down)
{
    KeyCode code = XKeysymToKeycode(connection(), keyval);
    if (!code)
        g_error("The test keyboard has no key “%s”", gdk_keyval_name(keyval));
    if (XkbKeycodeToKeysym(connection(), code, 0, 0) != keyval)
        modifiers |= GDK_SHIFT_MASK;

    if (down)
        set_modifiers(modifiers, true);
    XTestFakeKeyEvent(connection(), code, down, CurrentTime);
    if (!down)
        set_modifiers(modifiers, false);
}

void screen_set_key_repeat(bool repeats)
{
    XkbSetAutoRepeatRate(connection(), XkbUseCoreKbd, REPEAT_MS, REPEAT_MS);
    (repeats ? XAutoRepeatOn : XAutoRepeatOff)(connection());
}

void screen_focus(GtkWindow *window)
{
    GdkDisplay *display = gdk_display_get_default();
    /* The window may be gone, or not yet shown; the caller tries again. */
    gdk_x11_display_error_trap_push(display);
    XRaiseWindow(connection(), native_window(GTK_NATIVE(window)));
    XSetInputFocus(connection(), native_window(GTK_NATIVE(window)), RevertToParent, CurrentTime);
    gdk_x11_display_error_trap_pop_ignored(display);
}

void screen_save_png(GtkWindow *window, const char *path)
{
    XWindowAttributes area;
    Window root = DefaultRootWindow(connection());
    XGetWindowAttributes(connection(), native_window(GTK_NATIVE(window)), &area);
    int width = MIN(area.width, WidthOfScreen(area.screen) - area.x);
    int height = MIN(area.height, HeightOfScreen(area.screen) - area.y);

    XImage *image = XGetImage(connection(), root, area.x, area.y, width, height, AllPlanes, ZPixmap);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)image->data, CAIRO_FORMAT_RGB24, width, height, image->bytes_per_line);
    g_assert_cmpint(cairo_surface_write_to_png(surface, path), ==, CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(surface);
    XDestroyImage(image);
}
