/* The pixels of a scene's images, decoded once and shared between views and threads. */
#pragma once

#include "scene/scene.h"

#include <cairo.h>

enum {
    MAX_PICTURE_SIDE = 8192,
};

/* A reference to the pixels, or NULL unless picture_file_read() gives a sound picture within the limit. A
 * file that changes is read again. */
cairo_surface_t *picture_load(const Scene *scene, const Image *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
