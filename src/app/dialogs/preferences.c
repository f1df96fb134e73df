/* The Preferences window. */
#include "app/dialogs/preferences.h"

struct _CaromPreferences {
    AdwWindow parent_instance;
    GtkAdjustment *budget;
    GtkAdjustment *threads;
};

G_DEFINE_FINAL_TYPE(CaromPreferences, carom_preferences, ADW_TYPE_WINDOW)

static void carom_preferences_class_init(CaromPreferencesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/carom/Carom/preferences.ui");
    gtk_widget_class_bind_template_child(widget_class, CaromPreferences, budget);
    gtk_widget_class_bind_template_child(widget_class, CaromPreferences, threads);
}

static void carom_preferences_init(CaromPreferences *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWindow *carom_preferences_new(GtkWindow *parent, GSettings *settings)
{
    CaromPreferences *self = g_object_new(CAROM_TYPE_PREFERENCES, "transient-for", parent, "application",
                                          gtk_window_get_application(parent), NULL);
    g_settings_bind(settings, "recording-budget", self->budget, "value", G_SETTINGS_BIND_DEFAULT);
    g_settings_bind(settings, "threads", self->threads, "value", G_SETTINGS_BIND_DEFAULT);
    return GTK_WINDOW(self);
}
