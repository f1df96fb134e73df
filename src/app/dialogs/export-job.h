/* An export from the window: asks for the file, works on a copy of the run in another thread, and shows its
 * progress with a way to cancel. */
#pragma once

#include "editor/document/document.h"
#include "render/export/export.h"

#include <gtk/gtk.h>

/* Both copy what they are given, and take the run as it now stands. */

void export_job_start(GtkWindow *parent, CaromDocument *document, const Export *export);

/* `extension` is "csv", or that of a picture. */
void export_job_start_plot(GtkWindow *parent, CaromDocument *document, const Object *plot,
                           const char *extension);
