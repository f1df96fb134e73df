/* Asks how to repeat the selection in a row, a grid or a circle. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

GtkWindow *repeat_dialog_new(GtkWindow *parent, CaromDocument *document);
