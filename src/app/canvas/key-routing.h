/* Decides who gets a key. In order: a field being typed in, the running scene's controls, the canvas's tool,
 * playback, the widget with the focus, and last the shortcuts. */
#pragma once

#include "app/canvas/canvas.h"
#include "editor/tools/toolbox.h"

/* A widget with this style class gets every key while it has the focus, as a text field does. */
#define GRABS_KEYS_CLASS "grabs-keys"

void key_routing_attach(GtkWindow *window, CaromCanvas *canvas, CaromDocument *document);

Modifiers modifiers_from_gdk(GdkModifierType state);
