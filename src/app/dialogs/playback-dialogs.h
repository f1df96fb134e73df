/* The questions that playback asks. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* Names, renames or removes the bookmark on a step. */
void bookmark_dialog_show(GtkWindow *parent, CaromClock *clock, int step);

/* Sets or clears the condition on which playing pauses. */
void pause_dialog_show(GtkWindow *parent, CaromDocument *document);
