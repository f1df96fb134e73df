/* Lets widgets that draw with cairo follow the desktop's style. */
#include "app/widgets/widget-theme.h"

#include <adwaita.h>

#define USUAL_DPI (96.0 * 1024)

Theme widget_theme(GtkWidget *widget)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    Theme theme = theme_make(adw_style_manager_get_dark(style), adw_style_manager_get_high_contrast(style));
    int dpi;
    g_object_get(gtk_widget_get_settings(widget), "gtk-xft-dpi", &dpi, NULL);
    theme.text_scale = MAX(1, dpi / USUAL_DPI);
    return theme;
}

void widget_theme_watch(GtkWidget *widget, void (*changed)(GtkWidget *widget))
{
    g_signal_connect_object(adw_style_manager_get_default(), "notify", G_CALLBACK(changed), widget,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(gtk_widget_get_settings(widget), "notify::gtk-xft-dpi", G_CALLBACK(changed),
                            widget, G_CONNECT_SWAPPED);
}

GdkTexture *texture_new_for_image(cairo_surface_t *image)
{
    cairo_surface_flush(image);
    int height = cairo_image_surface_get_height(image);
    size_t stride = (size_t)cairo_image_surface_get_stride(image);
    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(image), stride * (size_t)height,
                                   (GDestroyNotify)cairo_surface_destroy, cairo_surface_reference(image));
    return gdk_memory_texture_new(cairo_image_surface_get_width(image), height, GDK_MEMORY_DEFAULT, pixels,
                                  stride);
}
