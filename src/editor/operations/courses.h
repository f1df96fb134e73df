/* Giving a body a drawn path. */
#pragma once

#include "editor/document/document.h"

/* An array of Vec2: the path in the world, as the frame shows it. NULL if the object follows none. */
GArray *course_dup_shown(const Simulation *frame, const Object *object);

/* Gives an unshared body these points of the world, and puts it on them as far along as it has `travelled`.
 */
void course_lay(Object *body, const GArray *points, double travelled, double resolution);

/* Makes the body follow these points, the first of which is its origin, and commits. */
void course_draw(CaromDocument *document, const char *id, const GArray *points, bool closed,
                 double resolution);
