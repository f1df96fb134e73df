/* Asks what to export: a picture, a strobe picture or an animation. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* It starts from how the canvas draws. */
GtkWindow *export_dialog_new(GtkWindow *parent, CaromDocument *document);
