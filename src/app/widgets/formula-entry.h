/* Helps with typing a formula in a one-line field: it completes names, and marks the place of a mistake.
 *
 * A list opens under a word as it is typed, or on Ctrl+Space. Down and Up choose from it, Tab takes the
 * chosen name or else the first, Enter takes a chosen one, and Escape closes it. */
#pragma once

#include "editor/document/document.h"

#include <gtk/gtk.h>

/* For any entry, such as a CaromEntry. The document must outlive it. */
void formula_entry_attach(GtkEntry *entry, CaromDocument *document);

/* Whether "this" and "other" are names, as they are in a rule with an event. */
void formula_entry_set_parties(GtkEntry *entry, bool has_parties);

/* Whether the text, less a leading "=", is a formula for a property or a rule. If not, the mistake is marked
 * and the cursor is put there. */
bool formula_entry_check(GtkEntry *entry, GError **error);

/* Underlines the word at a byte of the text, until that is next changed. */
void formula_entry_mark(GtkEntry *entry, int mistake);
