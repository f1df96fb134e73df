/* The application: its start, its settings, and what belongs to no one window. */
#include "config.h"

#include "app/window/application.h"

#include "app-resources.h"
#include "app/dialogs/help.h"
#include "app/dialogs/preferences.h"
#include "app/widgets/data-files.h"
#include "app/window/recovery-dialog.h"

#include <glib/gi18n-lib.h>

struct _CaromApplication {
    AdwApplication parent_instance;
    GSettings *settings;
};

G_DEFINE_FINAL_TYPE(CaromApplication, carom_application, ADW_TYPE_APPLICATION)

static GtkWindow *active_window(gpointer application)
{
    return gtk_application_get_active_window(GTK_APPLICATION(application));
}

CaromWindow *carom_application_add_window(CaromApplication *self)
{
    return carom_window_new(GTK_APPLICATION(self), self->settings);
}

static void on_new_window(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_window_present(GTK_WINDOW(carom_application_add_window(self)));
}

/* Each window gets its chance to ask about unsaved work. */
static void on_quit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autolist(GtkWindow) windows =
        g_list_copy_deep(gtk_application_get_windows(self), (GCopyFunc)(GCallback)g_object_ref, NULL);
    for (GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

static void on_preferences(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    gtk_window_present(carom_preferences_new(active_window(self), CAROM_APPLICATION(self)->settings));
}

static void on_help(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    help_show(active_window(self));
}

static void on_about(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adw_show_about_window(active_window(self), "application-name", "Carom", "application-icon",
                          APPLICATION_ID, "version", PACKAGE_VERSION, "license-type", GTK_LICENSE_MIT_X11,
                          "comments",
                          _("Draw a scene, play it, rewind it, and see why every collision went as it did."),
                          "translator-credits", _("translator-credits"), NULL);
}

static void apply_style(GSettings *settings)
{
    g_autofree char *style = g_settings_get_string(settings, "style");
    AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;
    if (g_str_equal(style, "light"))
        scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
    else if (g_str_equal(style, "dark"))
        scheme = ADW_COLOR_SCHEME_FORCE_DARK;
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
}

static void carom_application_startup(GApplication *application)
{
    static const GActionEntry entries[] = {
        {"about", on_about},
        {"help", on_help},
        {"new-window", on_new_window},
        {"preferences", on_preferences},
        {"quit", on_quit},
    };
    CaromApplication *self = CAROM_APPLICATION(application);
    G_APPLICATION_CLASS(carom_application_parent_class)->startup(application);
    gtk_window_set_default_icon_name(APPLICATION_ID);

    self->settings = data_settings_new();
    g_signal_connect(self->settings, "changed::style", G_CALLBACK(apply_style), NULL);
    apply_style(self->settings);

    g_autoptr(GAction) style = g_settings_create_action(self->settings, "style");
    g_action_map_add_action(G_ACTION_MAP(self), style);
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}

static void present(CaromApplication *self, CaromWindow *window)
{
    bool is_only_window = !gtk_application_get_windows(GTK_APPLICATION(self))->next;
    gtk_window_present(GTK_WINDOW(window));
    if (is_only_window)
        recovery_offer(window);
}

static void carom_application_activate(GApplication *application)
{
    CaromApplication *self = CAROM_APPLICATION(application);
    CaromWindow *window = carom_application_add_window(self);
    if (g_settings_get_boolean(self->settings, "first-start")) {
        g_autofree char *path = data_path(DATA_EXAMPLES, "welcome.carom");
        g_autoptr(GFile) file = g_file_new_for_path(path);
        g_settings_set_boolean(self->settings, "first-start", FALSE);
        carom_window_open(window, file);
    } else {
        carom_window_show_welcome(window);
    }
    present(self, window);
}

static void carom_application_open(GApplication *application, GFile **files, int count, const char *hint)
{
    CaromApplication *self = CAROM_APPLICATION(application);
    for (int i = 0; i < count; i++) {
        CaromWindow *window = carom_application_add_window(self);
        carom_window_open(window, files[i]);
        present(self, window);
    }
}

static int carom_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("carom %s\n", PACKAGE_VERSION);
    return EXIT_SUCCESS;
}

static void carom_application_finalize(GObject *object)
{
    g_clear_object(&CAROM_APPLICATION(object)->settings);
    G_OBJECT_CLASS(carom_application_parent_class)->finalize(object);
}

static void carom_application_class_init(CaromApplicationClass *class)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = carom_application_finalize;
    application_class->startup = carom_application_startup;
    application_class->activate = carom_application_activate;
    application_class->open = carom_application_open;
    application_class->handle_local_options = carom_application_handle_local_options;
    app_register_resource();
}

static void carom_application_init(CaromApplication *self)
{
    GApplication *application = G_APPLICATION(self);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(application, _("Draw, play and inspect 2D physics scenes."));
    g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                  _("Print the version"), NULL);
}

CaromApplication *carom_application_new(GApplicationFlags flags)
{
    g_set_application_name("Carom");
    return g_object_new(CAROM_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags",
                        flags | G_APPLICATION_HANDLES_OPEN, NULL);
}

GSettings *carom_application_get_settings(CaromApplication *self)
{
    return self->settings;
}
