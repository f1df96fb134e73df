/* What a window owes to the field that is being typed in. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* From now on a field with the focus keeps its editing keys, even those that it has no use for just then, and
 * commits its text before a click elsewhere. */
void typing_attach(GtkWindow *window);

/* Commits the text of the field with the focus. False if that was refused. */
bool typing_confirm(GtkWindow *window);
