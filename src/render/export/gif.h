/* Writes frames as an animated GIF. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

/* GIF counts in hundredths of a second, and viewers slow down any frame shorter than two. */
#define GIF_FASTEST_RATE 50.0

typedef struct Gif Gif;

Gif *gif_new(int width, int height, double frame_rate);
bool gif_add_frame(Gif *gif, cairo_surface_t *image, GError **error);
GBytes *gif_finish(Gif *gif, GError **error);
void gif_free(Gif *gif);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gif, gif_free)
