/* Asks how to fill a shape or an area with copies of a body. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

/* If the selection will not do, it tells the user what would. */
void fill_dialog_show(GtkWindow *parent, CaromDocument *document);
