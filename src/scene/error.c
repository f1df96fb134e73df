/* The error domain of scenes and their files. */
#include "scene/error.h"

G_DEFINE_QUARK(carom_scene_error, scene_error)

bool scene_fail(GError **error, SceneError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Messages quote input, and parsers' own messages may cut a character in two. */
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_set_error_literal(error, SCENE_ERROR, code, valid);
    return false;
}
