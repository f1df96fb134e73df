/* The files that a scene's images name. */
#pragma once

#include "scene/scene.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

enum {
    MAX_PICTURE_SIDE = 8192,
    MAX_PICTURE_FILE_BYTES = 64 * 1000 * 1000,
};

/* Where an image's `file` is on disk. */
char *picture_file_path(const Scene *scene, const char *file);

/* The contents that the scene carries, or else those on disk. NULL unless that is a regular local file,
 * within the limit and with a picture_file_type(), so that a scene cannot draw any other file into a
 * recording. */
GBytes *picture_file_read(const Scene *scene, const char *file);

/* "png", "jpeg", "gif", "bmp" or NULL. Only plain bitmaps: an SVG file can name other files. */
const char *picture_file_type(GBytes *contents);

/* The pixels as they are stored, or NULL unless picture_file_read() gives a sound picture within the limit.
 */
GdkPixbuf *picture_file_decode(const Scene *scene, const char *file);
