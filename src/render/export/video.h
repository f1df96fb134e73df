/* Writes frames as a WebM or MP4 video, through the ffmpeg program. */
#pragma once

#include <cairo.h>
#include <gio/gio.h>
#include <stdbool.h>

typedef enum {
    VIDEO_WEBM,
    VIDEO_MP4,
} VideoKind;

/* Whether ffmpeg is installed. The error says how to get it. */
bool video_is_available(GError **error);

typedef struct Video Video;

/* An odd width or height loses a pixel, as the codecs need. */
Video *video_new(VideoKind kind, int width, int height, double frame_rate, GError **error);
bool video_add_frame(Video *video, cairo_surface_t *image, GError **error);
GBytes *video_finish(Video *video, GCancellable *cancellable, GError **error);

/* Stops ffmpeg if it has not finished. */
void video_free(Video *video);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Video, video_free)
