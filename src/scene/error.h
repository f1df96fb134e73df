/* What can be wrong with a scene or a change to one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SCENE_ERROR (scene_error_quark())
GQuark scene_error_quark(void);

typedef enum {
    SCENE_ERROR_UNKNOWN_NAME, /* no such id, key or choice */
    SCENE_ERROR_BAD_VALUE,
    SCENE_ERROR_BAD_REFERENCE,
    SCENE_ERROR_SYNTAX,  /* a file that is not of its format */
    SCENE_ERROR_VERSION, /* a file from a later release */
    SCENE_ERROR_LIMIT,
} SceneError;

/* Sets a SCENE_ERROR and returns false. */
bool scene_fail(GError **error, SceneError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
