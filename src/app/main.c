/* The `carom` program. */
#include "config.h"

#include "app/widgets/data-files.h"
#include "app/window/application.h"

#include <glib/gi18n.h>
#include <locale.h>

int main(int argc, char **argv)
{
    g_autofree char *locales = data_path(DATA_LOCALES, NULL);
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, locales);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);

    g_autoptr(CaromApplication) application = carom_application_new(G_APPLICATION_DEFAULT_FLAGS);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
