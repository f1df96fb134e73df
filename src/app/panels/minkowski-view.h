/* A zoomable picture of Minkowski space, for the pair and the stage in the overlays' focus. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_MINKOWSKI_VIEW (carom_minkowski_view_get_type())
G_DECLARE_FINAL_TYPE(CaromMinkowskiView, carom_minkowski_view, CAROM, MINKOWSKI_VIEW, GtkWidget)

GtkWidget *carom_minkowski_view_new(CaromDocument *document);

/* Each keeps up with the pair as it moves, until the user zooms or pans. */
void carom_minkowski_view_show_best(CaromMinkowskiView *self);
void carom_minkowski_view_show_all(CaromMinkowskiView *self);
void carom_minkowski_view_show_origin(CaromMinkowskiView *self);

const Camera *carom_minkowski_view_get_camera(CaromMinkowskiView *self);
