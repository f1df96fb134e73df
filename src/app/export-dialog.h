/* Asks what to export: a picture, a strobe picture or an animation. */
#pragma once

#include "editor/document.h"
#include "render/renderer.h"

#include <gtk/gtk.h>

/* `shown` is how the canvas draws, which the export starts from. */
GtkWindow *export_dialog_new(GtkWindow *parent, CaromDocument *document, const RenderOptions *shown);
