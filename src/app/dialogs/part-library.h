/* The user's parts and the installed ones, as cards. A click places one in the scene. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

#define CAROM_TYPE_PART_LIBRARY (carom_part_library_get_type())
G_DECLARE_FINAL_TYPE(CaromPartLibrary, carom_part_library, CAROM, PART_LIBRARY, GtkWindow)

GtkWindow *carom_part_library_new(GtkWindow *parent, CaromDocument *document);
