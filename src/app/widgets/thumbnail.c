/* A small picture of a scene, for a card. */
#include "app/widgets/thumbnail.h"

#include "app/widgets/widget-theme.h"
#include "render/frame/renderer.h"

/* As an overlay the picture has no say in the card's size, whatever the screen's scale. */
GtkWidget *thumbnail_frame_new(int width, int height, GtkWidget **picture)
{
    *picture = g_object_new(GTK_TYPE_PICTURE, "content-fit", GTK_CONTENT_FIT_COVER, "accessible-role",
                            GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    GtkWidget *frame = gtk_overlay_new();
    gtk_widget_set_size_request(frame, width, height);
    gtk_overlay_add_overlay(GTK_OVERLAY(frame), *picture);
    return frame;
}

void thumbnail_show(GtkPicture *picture, const Scene *scene, int width, int height)
{
    Theme theme = widget_theme(GTK_WIDGET(picture));
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(picture));
    g_autoptr(Simulation) simulation = simulation_new(scene);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width * scale, height * scale);
    cairo_surface_set_device_scale(image, scale, scale);
    cairo_t *cr = cairo_create(image);
    render_thumbnail(cr, simulation, width, height, &theme);
    cairo_destroy(cr);
    g_autoptr(GdkTexture) texture = texture_new_for_image(image);
    cairo_surface_destroy(image);
    gtk_picture_set_paintable(picture, GDK_PAINTABLE(texture));
}
