/* The options that `render` and `plot` share: where a picture goes, its size and its style. */
#pragma once

#include "cli/options.h"
#include "render/export/export.h"

typedef struct {
    char *output, *format, *size, *zoom;
    gboolean dark, high_contrast;
} Look;

/* The rows of a GOptionEntry table that fill in a Look. */
// clang-format off
#define LOOK_OPTIONS(look) \
    {OPTION_OUTPUT(&(look).output, N_("Write this file; its extension gives the format"))}, \
    {OPTION_TEXT("format", &(look).format, N_("EXTENSION"), N_("Use this format whatever the name"))}, \
    {OPTION_TEXT("size", &(look).size, "WxH", N_("Make it this many pixels wide and high"))}, \
    {OPTION_TEXT("zoom", &(look).zoom, N_("FACTOR"), N_("Thicken lines and enlarge text"))}, \
    {OPTION_FLAG("dark", &(look).dark, N_("Use the dark style"))}, \
    {OPTION_FLAG("high-contrast", &(look).high_contrast, N_("Use high contrast"))}
// clang-format on

/* Sets the format, size, zoom and theme. The size is left alone unless it was given. */
bool look_apply(const Look *look, Export *export, GError **error);
