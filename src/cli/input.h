/* The files that commands are given. "-" reads standard input. */
#pragma once

#include "scene/scene.h"

GBytes *input_read(const char *path, GError **error);

/* Any file that Carom opens. Warnings go to standard error. `settings`, which may be NULL, are the values of
 * --set: "ID.KEY=JSON". */
Scene *input_load_scene(const char *path, char **settings, GError **error);
