/* Moving, mirroring, repeating and stacking the selection. Those that take a draft alter
 * it, and leave it to the caller to commit. */
#pragma once

#include "editor/document/document.h"
#include "editor/operations/transform.h"

/* One that does nothing yet, about the middle of the selection. */
Transform arrange_about_selection(CaromDocument *document);

/* At step 0 the joints on the selection are refitted. On a later frame they stay, and the linkage follows. */
void arrange_transform(CaromDocument *document, Scene *draft, const Transform *transform);

/* The same for objects that are dragged by `grab_point`. With `keeps_joints` the linkage follows at step 0
 * too. */
void arrange_drag(CaromDocument *document, Scene *draft, const char *const *ids, const Transform *move,
                  Vec2 grab_point, bool keeps_joints);

/* The same care of joints, for a draft that is `before` with bodies or particles posed in any other way. */
void arrange_mend_joints(CaromDocument *document, Scene *draft, const Scene *before);

void arrange_mirror(CaromDocument *document, Scene *draft, Vec2 axis);

/* Up (1) or down (-1), by one place or all the way. */
void arrange_stack(CaromDocument *document, Scene *draft, int direction, bool fully);

/* Adds a copy of a fragment, shifted. */
void arrange_add_copy(Scene *draft, const Scene *fragment, Vec2 shift);
