/* What hangs together by joints. */
#pragma once

#include "editor/document/selection.h"
#include "scene/scene.h"

/* `ids`, and all the joints and movable things that can be reached from them. */
Selection *find_connected(const Scene *scene, const char *const *ids);
