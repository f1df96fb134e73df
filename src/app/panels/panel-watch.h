/* Keeps a panel up with the document, at no cost while it is out of sight. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

typedef enum {
    PANEL_SCENE = 1 << 0,
    PANEL_SELECTION = 1 << 1,
    PANEL_FRAME = 1 << 2,
} PanelChanges;

typedef void (*PanelRefresh)(GtkWidget *panel, PanelChanges changes);

/* Calls `refresh` before the next redraw after any of `interests`, but only while the panel is mapped, and
 * only a few times a second for frames that are playing. */
void panel_watch(GtkWidget *panel, CaromDocument *document, PanelChanges interests, PanelRefresh refresh);

/* Does a refresh that is due now. */
void panel_catch_up(GtkWidget *panel);
