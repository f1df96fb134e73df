/* Moves and turns the selection by keys. */
#pragma once

#include "editor/tools/tool.h"

/* By a pixel or a degree, or ten times as far. A run of nudges is one undo step. False for another key, or
 * with nothing selected. */
bool nudge_selection(const Tool *tool, ToolKey key, bool far);
