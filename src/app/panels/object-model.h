/* A scene's objects as a list of GtkStringObject ids, whose selection is the document's. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

#define ALL_CLASSES (~0U)

#define CAROM_TYPE_OBJECT_MODEL (carom_object_model_get_type())
G_DECLARE_FINAL_TYPE(CaromObjectModel, carom_object_model, CAROM, OBJECT_MODEL, GObject)

/* `classes` has a bit for each ObjectClass to list. */
CaromObjectModel *carom_object_model_new(CaromDocument *document, unsigned classes);

/* Lists the objects whose id or type contains `search`. Without one, a list of all classes is a tree, in
 * which an unfolded group is followed by what is in it. */
void carom_object_model_update(CaromObjectModel *self, const char *search);

/* -1 if it is not listed. */
int carom_object_model_find(CaromObjectModel *self, const char *id);

/* Whether the list is a tree at present: it is not a search's, and has groups. */
bool carom_object_model_is_tree(CaromObjectModel *self);

/* These take effect at the next update. The last two return whether they changed anything. */
bool carom_object_model_is_unfolded(CaromObjectModel *self, const char *id);
bool carom_object_model_set_unfolded(CaromObjectModel *self, const char *id, bool unfolded);
bool carom_object_model_reveal(CaromObjectModel *self, const char *id);
