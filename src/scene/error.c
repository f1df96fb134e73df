/* The error domain of scenes and their files. */
#include "scene/error.h"

G_DEFINE_QUARK(carom - scene - error - quark, scene_error)

bool scene_fail(GError **error, SceneError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SCENE_ERROR, code, format, arguments));
    va_end(arguments);
    return false;
}
