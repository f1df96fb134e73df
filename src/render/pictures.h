/* The files that a scene's images name, read once and shared between views and threads. */
#pragma once

#include "scene/scene.h"

#include <cairo.h>

enum {
    MAX_PICTURE_FILE_BYTES = 64 * 1000 * 1000,
    MAX_PICTURE_SIDE = 8192,
};

/* A reference to the pixels, or NULL unless the path is a regular local PNG, JPEG, GIF or BMP file within
 * the limits. A file that changes is read again. */
cairo_surface_t *picture_load(const Scene *scene, const Image *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
