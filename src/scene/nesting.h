/* Groups as a tree of folders, and what an object inherits from them.
 *
 * An object's folder is the first group that lists it. A joint, control or attachment that no group lists is
 * in the innermost folder that holds all that it names. Where groups list one another in a ring, one of them
 * has no folder. The first question after a change reads the whole scene, and later ones cost a look-up. */
#pragma once

#include "scene/scene.h"

bool scene_has_groups(const Scene *scene);

/* NULL at the top, and for an unknown id. */
const Object *scene_folder_of(const Scene *scene, const char *id);

/* How many folders are round it. */
int scene_depth_of(const Scene *scene, const char *id);

/* The innermost folder that holds all of these, or NULL. Lists of ids end with NULL. */
const Object *scene_common_folder(const Scene *scene, const char *const *ids);

/* Whether the object is, or any group that holds it at any depth. */
bool scene_hides(const Scene *scene, const Object *object);
bool scene_locks(const Scene *scene, const Object *object);

/* These, and all that the groups among them list or are the folders of, at any depth. The array borrows the
 * ids from the scene, and ends with NULL. Unknown ids are left out. */
GPtrArray *scene_list_contents(const Scene *scene, const char *const *ids);

/* Those of these that are in no folder among them. The array borrows from `ids`, and ends with NULL. */
GPtrArray *scene_list_outermost(const Scene *scene, const char *const *ids);
