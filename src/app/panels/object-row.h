/* One line of the object list: icon, id, and buttons that hide and lock. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_OBJECT_ROW (carom_object_row_get_type())
G_DECLARE_FINAL_TYPE(CaromObjectRow, carom_object_row, CAROM, OBJECT_ROW, GtkBox)

GtkWidget *carom_object_row_new(CaromDocument *document);
void carom_object_row_set_id(CaromObjectRow *self, const char *id);
const char *carom_object_row_get_id(CaromObjectRow *self);
void carom_object_row_refresh(CaromObjectRow *self);

/* Indents it as a row of a tree, or not. A group's arrow activates "objects.fold" with its id. */
void carom_object_row_show_nesting(CaromObjectRow *self, bool in_tree, bool unfolded);

/* Puts a field for a new id in the place of the label. */
void carom_object_row_rename(CaromObjectRow *self);
