/* What is in a group. */
#pragma once

#include "scene/scene.h"

/* The object itself and, if it is a group, all that is in it at any depth: each once, and each group before
 * its members. The array borrows them. It is empty for an unknown id. */
GPtrArray *scene_list_members(const Scene *scene, const char *id);

/* The same for a list of ids that ends with NULL. Those objects come first, in their order. */
GPtrArray *scene_list_members_of_all(const Scene *scene, const char *const *ids);
