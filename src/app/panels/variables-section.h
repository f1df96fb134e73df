/* The scene's variables, as a section of the property panel. It stays folded while there are none. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

#define CAROM_TYPE_VARIABLES_SECTION (carom_variables_section_get_type())
G_DECLARE_FINAL_TYPE(CaromVariablesSection, carom_variables_section, CAROM, VARIABLES_SECTION, AdwBin)

GtkWidget *carom_variables_section_new(CaromDocument *document);
