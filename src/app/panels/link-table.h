/* Links, one to a line, with their rest length, stiffness and present strain. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_LINK_TABLE (carom_link_table_get_type())
G_DECLARE_FINAL_TYPE(CaromLinkTable, carom_link_table, CAROM, LINK_TABLE, GtkBox)

CaromLinkTable *carom_link_table_new(CaromDocument *document);

/* Shows an array of Object. */
void carom_link_table_show(CaromLinkTable *self, const GPtrArray *links);
