/* The pixels of a scene's images, decoded once and shared between views and threads. */
#pragma once

#include "scene/scene.h"

#include <cairo.h>

/* A reference to the pixels, upright, or NULL if picture_file_decode() gives none. A file that changes is
 * read again. */
cairo_surface_t *picture_load(const Scene *scene, const Image *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)
