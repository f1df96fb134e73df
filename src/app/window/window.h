/* The main window: one document, its canvas and its panels. */
#pragma once

#include "app/canvas/canvas.h"
#include "editor/document/autosave.h"

#include <adwaita.h>

#define CAROM_TYPE_WINDOW (carom_window_get_type())
G_DECLARE_FINAL_TYPE(CaromWindow, carom_window, CAROM, WINDOW, AdwApplicationWindow)

/* On an empty scene. */
CaromWindow *carom_window_new(GtkApplication *application, GSettings *settings);

/* Another, in the same application. */
CaromWindow *carom_window_new_sibling(CaromWindow *self);

/* Both last until the window is destroyed. */
CaromDocument *carom_window_get_document(CaromWindow *self);
CaromCanvas *carom_window_get_canvas(CaromWindow *self);

/* Asks about unsaved work, then opens the file in the background and reports what went wrong. */
void carom_window_open(CaromWindow *self, GFile *file);

/* Replaces the content, without asking. */
void carom_window_recover(CaromWindow *self, const Recovery *recovery);

/* The examples, in place of the editor. */
void carom_window_show_welcome(CaromWindow *self);
