/* What hangs together by joints. */
#pragma once

#include "editor/document/selection.h"
#include "scene/scene.h"

/* `ids`, all the joints and movable things that can be reached from them, and the controls and attachments
 * that belong to those alone. */
Selection *find_connected(const Scene *scene, const char *const *ids);

/* An array of Selection that frees them: the machines that `ids` are parts of, and the rest of `ids` one by
 * one. A machine has the movable and the given things that are joined to one another, the joints among
 * those, and the given joints and attachments on them. */
GPtrArray *find_machines(const Scene *scene, const char *const *ids);
