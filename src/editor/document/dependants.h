/* What a deletion takes along that the canvas does not show going. */
#pragma once

#include "scene/edit.h"

/* Names the rules and emitters that the edit removes with what they watch or copy, unless they are among
 * `selected` or in its groups. NULL if there are none. `shown` is the scene that `draft` was made from. */
char *edit_dup_dependants_notice(const Edit *edit, const Scene *shown, const Scene *draft,
                                 const char *const *selected);
