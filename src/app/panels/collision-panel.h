/* The Collision panel: how the engine's own GJK and EPA deal with one pair, an iteration at a time. */
#pragma once

#include "editor/document/document.h"

#include <adwaita.h>

#define CAROM_TYPE_COLLISION_PANEL (carom_collision_panel_get_type())
G_DECLARE_FINAL_TYPE(CaromCollisionPanel, carom_collision_panel, CAROM, COLLISION_PANEL, AdwBin)

/* Once it is in a window it adds the action "inspect-stage", which takes a number of stages to move by. */
GtkWidget *carom_collision_panel_new(CaromDocument *document);
