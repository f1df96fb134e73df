/* The library's errors. Those of the lower layers are not public, so that they stay free to change. */
#include "config.h"

#include "api/private.h"
#include "simulation/values/value.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

/* Python shows this name. G_DEFINE_QUARK() would take it unquoted, and the formatter would space it out. */
GQuark carom_error_quark(void)
{
    return g_quark_from_static_string("carom-error-quark");
}

void api_bind_translations(void)
{
    bindtextdomain(GETTEXT_PACKAGE, LOCALEDIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

static CaromError public_code(const GError *error)
{
    if (error->domain == G_IO_ERROR || error->domain == G_FILE_ERROR)
        return CAROM_ERROR_FILE;
    if (g_error_matches(error, SCENE_ERROR, SCENE_ERROR_UNKNOWN_NAME) ||
        g_error_matches(error, VALUE_ERROR, VALUE_ERROR_UNKNOWN))
        return CAROM_ERROR_UNKNOWN_NAME;
    return CAROM_ERROR_INVALID;
}

gboolean api_check(bool succeeded, GError **error)
{
    if (!succeeded && error && *error && (*error)->domain != CAROM_ERROR) {
        (*error)->code = public_code(*error);
        (*error)->domain = CAROM_ERROR;
    }
    return succeeded;
}
