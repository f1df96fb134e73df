/* A small copy of what an export will give: the picture, or an animation's first frame. */
#pragma once

#include "render/export/export.h"

#include <gtk/gtk.h>

GtkWidget *export_preview_new(void);

/* Copies what it is given, and keeps the old picture until the new one is drawn. */
void export_preview_show(GtkWidget *preview, const Export *export, const Timeline *timeline);
