/* One of a rule's actions in a panel: its verb, its target and its formulas.
 *
 * Signals:
 *   "changed" (const Action *action) → gboolean    return whether it was accepted
 *   "refused" (const GError *error)                NULL once what was typed is dropped
 *   "moved" (int by)
 *   "removed" () */
#pragma once

#include "editor/operations/subject.h"
#include "scene/action.h"

#include <gtk/gtk.h>

#define CAROM_TYPE_ACTION_LINE (carom_action_line_get_type())
G_DECLARE_FINAL_TYPE(CaromActionLine, carom_action_line, CAROM, ACTION_LINE, GtkGrid)

/* For the action at `index` in the subject's first object. The subject must outlast it. */
GtkWidget *carom_action_line_new(Subject *subject, int index);

int carom_action_line_get_index(CaromActionLine *self);

/* Shows what the subject now says. */
void carom_action_line_refresh(CaromActionLine *self);
