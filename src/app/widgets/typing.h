/* What a window owes to the field that is being typed in. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* From now on a field with the focus keeps its editing keys, even those that it has no use for just then, and
 * hands its text over before a click elsewhere. */
void typing_attach(GtkWindow *window);

/* Has the field with the focus hand its text over. False if that was refused. */
bool typing_finish(GtkWindow *window);
