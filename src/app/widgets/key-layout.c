/* Lets keys that are named by Latin letters work under any layout. */
#include "app/widgets/key-layout.h"

#include <stdbool.h>
#include <string.h>

enum {
    NO_LAYOUT = G_MAXINT
};

/* X11 and Wayland both number the keys by their places, as Linux does. */
static const struct {
    guint first_keycode;
    const char *keys;
} us_rows[] = {{10, "1234567890-="}, {24, "qwertyuiop[]"}, {38, "asdfghjkl;'`"}, {51, "\\zxcvbnm,./"}};

static guint us_keyval(guint keycode)
{
    for (size_t i = 0; i < G_N_ELEMENTS(us_rows); i++) {
        guint place = keycode - us_rows[i].first_keycode;
        if (place < strlen(us_rows[i].keys))
            return gdk_unicode_to_keyval(us_rows[i].keys[place]);
    }
    return GDK_KEY_VoidSymbol;
}

/* The present layout if that is Latin, and else the first that is. One key's script would not tell, since
 * Hebrew has an apostrophe in the place of W. */
static int find_latin_layout(GdkDisplay *display, int present)
{
    g_autofree GdkKeymapKey *places = NULL;
    int count = 0, first = NO_LAYOUT;
    gdk_display_map_keyval(display, GDK_KEY_a, &places, &count);
    for (int i = 0; i < count; i++) {
        if (places[i].level != 0)
            continue;
        if (places[i].group == present)
            return present;
        first = MIN(first, places[i].group);
    }
    return first;
}

guint key_layout_latin_keyval(GdkEvent *event)
{
    GdkDisplay *display = gdk_event_get_display(event);
    guint keycode = gdk_key_event_get_keycode(event);
    guint keyval = us_keyval(keycode);
    int present = (int)gdk_key_event_get_layout(event);
    int latin = find_latin_layout(display, present);
    if (latin == present || keyval == GDK_KEY_VoidSymbol)
        return gdk_key_event_get_keyval(event);
    if (latin != NO_LAYOUT)
        gdk_display_translate_key(display, keycode, 0, latin, &keyval, NULL, NULL, NULL);
    return keyval;
}

static bool is_triggered(GtkShortcutTrigger *trigger, guint keyval, GdkModifierType modifiers)
{
    return GTK_IS_KEYVAL_TRIGGER(trigger) &&
           gtk_keyval_trigger_get_keyval(GTK_KEYVAL_TRIGGER(trigger)) == keyval &&
           gtk_keyval_trigger_get_modifiers(GTK_KEYVAL_TRIGGER(trigger)) == modifiers;
}

static bool run_shortcuts(GtkEventController *controller, guint keyval, GdkModifierType modifiers)
{
    if (!GTK_IS_SHORTCUT_CONTROLLER(controller) ||
        gtk_event_controller_get_propagation_phase(controller) == GTK_PHASE_NONE)
        return false;
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(controller)); i++) {
        g_autoptr(GtkShortcut) shortcut = g_list_model_get_item(G_LIST_MODEL(controller), i);
        if (is_triggered(gtk_shortcut_get_trigger(shortcut), keyval, modifiers) &&
            gtk_shortcut_action_activate(gtk_shortcut_get_action(shortcut), GTK_SHORTCUT_ACTION_EXCLUSIVE,
                                         gtk_event_controller_get_widget(controller),
                                         gtk_shortcut_get_arguments(shortcut)))
            return true;
    }
    return false;
}

static bool offer_to_widget(GtkWidget *widget, guint keyval, GdkModifierType modifiers)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GtkEventController) controller = g_list_model_get_item(controllers, i);
        if (run_shortcuts(controller, keyval, modifiers))
            return true;
    }
    return false;
}

/* GTK looks in the user's other layouts by itself, but gdk_key_event_matches() finds no letter with Shift
 * there, and nothing at all when no layout is Latin. */
static gboolean on_key_pressed(GtkEventController *controller, guint keyval, guint keycode,
                               GdkModifierType state, GtkWindow *window)
{
    guint latin = key_layout_latin_keyval(gtk_event_controller_get_current_event(controller));
    if (latin == keyval)
        return FALSE;
    GtkWidget *focus = gtk_window_get_focus(window);
    for (GtkWidget *widget = focus ? focus : GTK_WIDGET(window); widget;
         widget = gtk_widget_get_parent(widget))
        if (offer_to_widget(widget, latin, state & gtk_accelerator_get_default_mod_mask()))
            return TRUE;
    return FALSE;
}

void key_layout_attach(GtkWindow *window)
{
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key_pressed), window);
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
}
