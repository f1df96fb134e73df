/* Asks for the name under which the selection goes into the library of parts. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

GtkWindow *save_part_dialog_new(GtkWindow *parent, CaromDocument *document);
