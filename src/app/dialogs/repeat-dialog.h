/* Asks how to repeat the selection in a row or a grid. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

GtkWindow *repeat_dialog_new(GtkWindow *parent, CaromDocument *document);
