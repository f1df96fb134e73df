/* What groups mean for selecting. A selected group stands for all that is in it. */
#pragma once

#include "editor/document/document.h"
#include "editor/document/selection.h"

/* `ids`, and all that is in the groups among them. */
Selection *selection_with_contents(const Scene *scene, const char *const *ids);
Selection *selected_contents(CaromDocument *document);

/* What a click on an object of the shown frame selects: the outermost group round it, unless the selection is
 * already inside that group. NULL for NULL. */
const Object *selectable_for(CaromDocument *document, const Object *object);

/* What is directly in `folder` and is, or holds, the object. */
const Object *child_toward(const Scene *scene, const Object *folder, const Object *object);
