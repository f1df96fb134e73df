/* Lets widgets that draw with cairo follow the desktop's style. */
#pragma once

#include "render/paint/theme.h"

#include <gtk/gtk.h>

/* Light or dark, high contrast and large text, as they now stand. */
Theme widget_theme(GtkWidget *widget);

/* Calls `changed` whenever widget_theme() may have, for as long as the widget lives. */
void widget_theme_watch(GtkWidget *widget, void (*changed)(GtkWidget *widget));

/* Shares the pixels of an ARGB32 image surface, and holds a reference to it. */
GdkTexture *texture_new_for_image(cairo_surface_t *image);
