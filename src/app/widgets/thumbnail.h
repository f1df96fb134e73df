/* A small picture of a scene, for a card. */
#pragma once

#include "scene/scene.h"

#include <gtk/gtk.h>

/* A frame of this size round an empty GtkPicture. */
GtkWidget *thumbnail_frame_new(int width, int height, GtkWidget **picture);

/* Draws the scene's start in the picture's theme and scale. */
void thumbnail_show(GtkPicture *picture, const Scene *scene, int width, int height);
