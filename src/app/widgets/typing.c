/* Keeps a field's editing keys from the window, and its text from being passed over. */
#include "app/widgets/typing.h"

#include "app/widgets/entry.h"

/* GTK disables these while there is nothing to select, copy or paste, and then offers them to the widgets
 * above, where they would act on the scene. */
static const char *const editing_keys[] = {
    "<Control>a", "<Control><Shift>a", "<Control>slash",  "<Control>backslash", "<Control>c",
    "<Control>v", "<Control>x",        "<Control>Insert", "<Shift>Insert",      "<Shift>Delete",
};

/* The entry, spin button or scrolled window round the text that has the focus, or NULL. */
static GtkWidget *focused_field(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    return GTK_IS_TEXT(focus) || GTK_IS_TEXT_VIEW(focus) ? gtk_widget_get_parent(focus) : NULL;
}

static gboolean swallow(GtkWidget *field, GVariant *arguments, gpointer unused)
{
    return TRUE;
}

static gboolean move_focus(GtkWidget *field, GVariant *arguments, gpointer direction)
{
    gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_root(field)), GPOINTER_TO_INT(direction));
    return TRUE;
}

static void bind_key(GtkEventController *keys, const char *key, GtkShortcutFunc run, gpointer data)
{
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(key), gtk_callback_action_new(run, data, NULL)));
}

static void keep_editing_keys(GtkWindow *window)
{
    GtkWidget *field = focused_field(window);
    if (!field || g_object_get_data(G_OBJECT(field), "editing-keys"))
        return;
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (size_t i = 0; i < G_N_ELEMENTS(editing_keys); i++)
        bind_key(keys, editing_keys[i], swallow, NULL);
    /* As in any form. The window would step the run with them. */
    if (!GTK_IS_SPIN_BUTTON(field)) {
        bind_key(keys, "Up", move_focus, GINT_TO_POINTER(GTK_DIR_UP));
        bind_key(keys, "Down", move_focus, GINT_TO_POINTER(GTK_DIR_DOWN));
    }
    g_object_set_data(G_OBJECT(field), "editing-keys", keys);
    gtk_widget_add_controller(field, keys);
}

bool typing_confirm(GtkWindow *window)
{
    GtkWidget *field = focused_field(window);
    /* Text of several lines in a popover is committed as that closes. */
    if (GTK_IS_SCROLLED_WINDOW(field) && GTK_IS_POPOVER(gtk_widget_get_native(field))) {
        gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_native(field)));
        return true;
    }
    if (GTK_IS_SPIN_BUTTON(field))
        gtk_spin_button_update(GTK_SPIN_BUTTON(field));
    return !CAROM_IS_ENTRY(field) || carom_entry_confirm(CAROM_ENTRY(field));
}

/* Most buttons and sliders leave the focus where it is, so the field would never hear of the click. */
static void on_press(GtkWindow *window, int presses, double x, double y)
{
    GtkWidget *field = focused_field(window);
    GtkWidget *target = gtk_widget_pick(GTK_WIDGET(window), x, y, GTK_PICK_DEFAULT);
    if (field && target && target != field && !gtk_widget_is_ancestor(target, field))
        typing_confirm(window);
}

void typing_attach(GtkWindow *window)
{
    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(keep_editing_keys), NULL);
    GtkEventController *clicks =
        g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase", GTK_PHASE_CAPTURE, NULL);
    g_signal_connect_swapped(clicks, "pressed", G_CALLBACK(on_press), window);
    gtk_widget_add_controller(GTK_WIDGET(window), clicks);
}
