/* Which version of the scene format something needs. Files say the lowest, so that older releases open them.
 */
#pragma once

#include "scene/edit.h"

enum {
    FIRST_FORMAT_VERSION = 1,
    LATEST_FORMAT_VERSION = 2,
};

int scene_format_version(const Scene *scene);

/* Of the objects that the edit adds or changes, in the scene that it has been applied to. */
int edit_format_version(const Edit *edit, const Scene *after);
