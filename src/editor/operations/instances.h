/* Instances of parts: groups with the same `part`, whose objects correspond by their `roles`. */
#pragma once

#include "editor/document/selection.h"
#include "scene/scene.h"

/* Makes a group an instance of the part, whose objects all have roles. */
void instance_define(Scene *draft, const char *id, const char *part);

/* A scene of the group and its contents, less what ties those to anything outside. NULL if that leaves it
 * nothing. */
Scene *instance_extract(const Scene *scene, const char *id);

/* Makes every other instance of its part like this one. Each keeps its place, size and mirroring, its id and
 * its objects' ids, and what joins it to the outside. Returns how many there were. */
int instances_update(Scene *draft, const char *source);

/* The innermost instance that is, or holds, all of these. NULL if there is none. */
const Object *instance_around(const Scene *scene, const char *const *ids);
