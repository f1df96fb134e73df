/* A button for the status bar. It shows while a fault has stopped the run, and leads to the object. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* The document must outlive it. */
GtkWidget *fault_note_new(CaromDocument *document);
void fault_note_refresh(GtkWidget *note, CaromDocument *document);
