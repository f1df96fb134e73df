/* GTK leaves the focus in a menu that was closed from one of its submenus, where no key is heard. From any
 * other widget that hides, it moves the focus to the first button of the window. */
#include "app/widgets/focus-keeper.h"

#include <stdbool.h>

typedef struct {
    GtkWindow *window;
    GtkWidget *home;
    GtkWidget *before_menu; /* weak: the last to have the focus outside any popover */
    GtkWidget *in_menu;     /* weak: the last to be given it while shown in a menu */
    GSignalGroup *focus_signals;
    guint check;
} Keeper;

static bool is_shown_in(GtkWidget *widget, GtkWindow *window)
{
    return widget && gtk_widget_get_root(widget) == GTK_ROOT(window) && gtk_widget_is_visible(widget);
}

static bool is_in_open_menu(GtkWidget *widget)
{
    GtkNative *native = widget ? gtk_widget_get_native(widget) : NULL;
    return GTK_IS_POPOVER_MENU(native) && gtk_widget_get_mapped(GTK_WIDGET(native));
}

/* An item takes the focus a moment after the pointer has crossed it, even if its page has slid away. */
static void return_to_shown_page(Keeper *keeper, GtkWidget *focus)
{
    if (keeper->in_menu && gtk_widget_get_mapped(keeper->in_menu))
        gtk_widget_grab_focus(keeper->in_menu);
    else
        gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_native(focus)), GTK_DIR_TAB_FORWARD);
}

static gboolean check_focus(gpointer data)
{
    Keeper *keeper = data;
    keeper->check = 0;
    GtkWidget *focus = gtk_window_get_focus(keeper->window);
    if (is_in_open_menu(focus) && !gtk_widget_get_mapped(focus)) {
        return_to_shown_page(keeper, focus);
        return G_SOURCE_REMOVE;
    }
    if (!focus || !gtk_widget_get_mapped(GTK_WIDGET(keeper->window)) || is_shown_in(focus, keeper->window))
        return G_SOURCE_REMOVE;
    GtkWidget *next = keeper->before_menu;
    if (!is_shown_in(next, keeper->window) || !gtk_widget_get_mapped(next))
        next = keeper->home;
    gtk_window_set_focus(keeper->window, gtk_widget_get_mapped(next) ? next : NULL);
    return G_SOURCE_REMOVE;
}

/* Once GTK has done moving things, and before the next key. */
static void queue_check(Keeper *keeper)
{
    if (!keeper->check)
        keeper->check = g_idle_add_full(G_PRIORITY_HIGH, check_focus, keeper, NULL);
}

static void on_focus_moved(Keeper *keeper)
{
    GtkWidget *focus = gtk_window_get_focus(keeper->window);
    if (!focus || gtk_widget_get_native(focus) == GTK_NATIVE(keeper->window))
        g_set_weak_pointer(&keeper->before_menu, focus);
    else if (is_in_open_menu(focus) && gtk_widget_get_mapped(focus))
        g_set_weak_pointer(&keeper->in_menu, focus);
    g_signal_group_set_target(keeper->focus_signals, focus);
    queue_check(keeper);
}

static void keeper_free(Keeper *keeper)
{
    g_signal_handlers_disconnect_by_data(keeper->window, keeper);
    g_object_unref(keeper->focus_signals);
    g_clear_weak_pointer(&keeper->before_menu);
    g_clear_weak_pointer(&keeper->in_menu);
    g_clear_handle_id(&keeper->check, g_source_remove);
    g_free(keeper);
}

void focus_keeper_attach(GtkWindow *window, GtkWidget *home)
{
    Keeper *keeper = g_new(Keeper, 1);
    *keeper = (Keeper){window, home, .focus_signals = g_signal_group_new(GTK_TYPE_WIDGET)};
    g_signal_group_connect_swapped(keeper->focus_signals, "unmap", G_CALLBACK(queue_check), keeper);
    g_signal_connect_swapped(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), keeper);
    g_signal_connect_swapped(window, "destroy", G_CALLBACK(keeper_free), keeper);
}
