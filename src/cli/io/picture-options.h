/* The options that `render` and `plot` share: where a picture goes, its size and its style. */
#pragma once

#include "cli/io/options.h"
#include "render/export/export.h"

typedef struct {
    char *output, *format, *size, *zoom;
    gboolean dark, high_contrast;
} PictureOptions;

/* The rows of a GOptionEntry table that fill in a PictureOptions. */
// clang-format off
#define PICTURE_OPTIONS(picture) \
    {OPTION_OUTPUT(&(picture).output, N_("Write this file; its extension gives the format"))}, \
    {OPTION_TEXT("format", &(picture).format, N_("EXTENSION"), N_("Use this format whatever the name"))}, \
    {OPTION_TEXT("size", &(picture).size, "WxH", N_("Make it this many pixels wide and high"))}, \
    {OPTION_TEXT("zoom", &(picture).zoom, N_("FACTOR"), N_("Thicken lines and enlarge text"))}, \
    {OPTION_FLAG("dark", &(picture).dark, N_("Use the dark style"))}, \
    {OPTION_FLAG("high-contrast", &(picture).high_contrast, N_("Use high contrast"))}
// clang-format on

/* Sets the format, size, zoom and theme. The size is left alone unless it was given. */
bool picture_options_apply(const PictureOptions *picture, Export *export, GError **error);
