/* What `check` finds wrong with the formulas that have no part in a run. */
#pragma once

#include "scene/scene.h"

/* An array of messages that frees them. */
GPtrArray *formula_faults_find_watched(const Scene *scene);
