/* Scenes and objects as the text of a .carom file. */
#pragma once

#include "scene/scene.h"

/* Reads one object as a file spells it, checks it against the scene and appends it; all or nothing. An
 * unknown key is refused: in a file it may come from a later release, but in a program it is a slip. */
bool scene_add_text(Scene *scene, const char *text, GError **error);

/* The canonical .carom text: equal scenes give equal bytes. */
char *scene_write(const Scene *scene);
