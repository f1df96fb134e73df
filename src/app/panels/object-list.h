/* The scene's objects, to find, select, rename, hide and lock. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_OBJECT_LIST (carom_object_list_get_type())
G_DECLARE_FINAL_TYPE(CaromObjectList, carom_object_list, CAROM, OBJECT_LIST, GtkBox)

/* All of them, under a search field. */
GtkWidget *carom_object_list_new(CaromDocument *document, GMenuModel *context_menu);

/* A short list of one class, which says `when_empty` if there are none. */
GtkWidget *carom_object_list_new_for_class(CaromDocument *document, ObjectClass class, const char *name,
                                           const char *when_empty);
