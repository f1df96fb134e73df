/* Lining up and spacing the selection in a draft. A group or a jointed machine counts as one thing, and moves
 * whole, unless the selection is some of the parts of just one. Both return false if that leaves too few
 * things. */
#pragma once

#include "editor/document/document.h"

/* `edge` is -1, 0 or 1 along the one axis that `axis` has: the low side, the middle or the high side. */
bool align_selection(CaromDocument *document, Scene *draft, Vec2 axis, int edge);

/* Makes the gaps equal. */
bool distribute_selection(CaromDocument *document, Scene *draft, Vec2 axis);
