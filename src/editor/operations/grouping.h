/* Making, dissolving and filling the groups of a draft. Lists of ids end with NULL. */
#pragma once

#include "editor/document/document.h"
#include "editor/document/selection.h"

/* A new group of these and of their joints, controls and attachments, in the folder that they shared.
 * Returns its id, or NULL if the draft has none of them. */
char *group_objects(Scene *draft, const char *const *ids, const char *stem);

/* Puts a group's members in its place, and adds them to `freed`. */
void group_dissolve(Scene *draft, const char *id, Selection *freed);

/* Takes objects out of their folders and into a group, or for NULL to the top. A folder that is left empty
 * is removed. */
void group_move_into(Scene *draft, const char *group, const char *const *ids);

/* Puts what has been added to a draft into the folder that `originals` shared, if any. */
void group_adopt_additions(CaromDocument *document, Scene *draft, const char *const *originals);
