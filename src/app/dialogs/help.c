/* Shows the manual in Yelp. */
#include "config.h"

#include "app/dialogs/help.h"

#include "app/widgets/data-files.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* Yelp looks for a help: address only in the prefixes that the desktop searches. */
static char *manual_uri(void)
{
    if (data_is_on_search_path())
        return g_strdup("help:carom");
    g_autofree char *folder = data_path(DATA_HELP, NULL);
    return g_filename_to_uri(folder, NULL, NULL);
}

/* Yelp is asked for by name, since another desktop's handler of help: need not read Mallard. */
static bool launch_yelp(GdkDisplay *display, GError **error)
{
    g_autofree char *program = g_find_program_in_path("yelp");
    if (!program) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                            _("The manual is shown by Yelp, which is not installed. Install the package "
                              "“yelp”, and try again."));
        return false;
    }
    g_autoptr(GAppInfo) yelp = g_app_info_create_from_commandline(
        "yelp", NULL, G_APP_INFO_CREATE_SUPPORTS_URIS | G_APP_INFO_CREATE_SUPPORTS_STARTUP_NOTIFICATION,
        error);
    g_autoptr(GdkAppLaunchContext) context = gdk_display_get_app_launch_context(display);
    g_autofree char *uri = manual_uri();
    return yelp && g_app_info_launch_uris(yelp, &(GList){.data = uri}, G_APP_LAUNCH_CONTEXT(context), error);
}

void help_show(GtkWindow *parent)
{
    g_autoptr(GError) error = NULL;
    if (!launch_yelp(gtk_widget_get_display(GTK_WIDGET(parent)), &error))
        widget_show_error(GTK_WIDGET(parent), _("Could Not Open the Help"), error);
}
