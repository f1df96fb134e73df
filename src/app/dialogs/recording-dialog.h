/* Saving the run as a recording. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* Asks for a file, and saves the run there while the window goes on. */
void recording_dialog_show(GtkWindow *parent, CaromDocument *document);
