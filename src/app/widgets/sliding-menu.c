/* GTK leaves both pages of a menu alive while one slides over the other, which hasty input trips over. */
#include "app/widgets/sliding-menu.h"

static GtkWidget *find_stack(GtkWidget *widget)
{
    GtkWidget *stack = GTK_IS_STACK(widget) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !stack;
         child = gtk_widget_get_next_sibling(child))
        stack = find_stack(child);
    return stack;
}

/* The second of a double click would run whatever slid under it. */
static gboolean swallow_click_in_slide(GtkStack *pages, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    return gtk_stack_get_transition_running(pages) &&
           (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_BEGIN);
}

/* An arrow key or the pointer would give the focus to the page that is leaving. */
static void keep_focus_on_shown_page(GtkStack *pages)
{
    GtkWidget *shown = gtk_stack_get_visible_child(pages);
    for (GtkWidget *page = gtk_widget_get_first_child(GTK_WIDGET(pages)); page;
         page = gtk_widget_get_next_sibling(page))
        gtk_widget_set_can_focus(page, page == shown || !gtk_stack_get_transition_running(pages));
    GtkWidget *focused = gtk_widget_get_focus_child(GTK_WIDGET(pages));
    if (shown && focused && focused != shown && gtk_widget_get_mapped(shown))
        gtk_widget_child_focus(shown, GTK_DIR_TAB_FORWARD);
}

GtkWidget *sliding_menu_new(GMenuModel *model)
{
    GtkWidget *menu = gtk_popover_menu_new_from_model(model);
    GtkWidget *pages = find_stack(menu);
    if (!pages)
        return menu;
    GtkEventController *events = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(events, "event", G_CALLBACK(swallow_click_in_slide), pages);
    gtk_widget_add_controller(pages, events);
    g_signal_connect(pages, "notify::visible-child", G_CALLBACK(keep_focus_on_shown_page), NULL);
    g_signal_connect(pages, "notify::transition-running", G_CALLBACK(keep_focus_on_shown_page), NULL);
    return menu;
}
