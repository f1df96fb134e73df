/* Things in a valid scene that its author probably did not mean. */
#pragma once

#include "scene/scene.h"

/* An array of messages that frees them. Each starts with the id of the object at fault. */
GPtrArray *mistakes_find(const Scene *scene);
