/* Collision layers as people read and type them, by the numbers 1 to 32 or by the names in a scene. Here they
 * count from 0. */
#pragma once

#include "scene/scene.h"

enum {
    LAYER_COUNT = 32
};

/* "" if it has none. */
const char *layer_name(const Scene *scene, int layer);

/* Names a layer in a draft, or with "" takes its name away. */
bool layer_set_name(Scene *draft, int layer, const char *name, GError **error);

/* As in "walls, 3-32". */
char *layers_to_text(const Scene *scene, uint32_t bits);
bool layers_from_text(const Scene *scene, const char *text, uint32_t *bits, GError **error);
