/* A one-line field that commits its text on Enter or when the focus leaves, and reverts it on Escape.
 * What the user is typing is never overwritten.
 *
 * Signals:
 *   "commit" (const char *text) → gboolean    return whether the text was accepted
 *   "reverted" () */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

#define CAROM_TYPE_ENTRY (carom_entry_get_type())
G_DECLARE_FINAL_TYPE(CaromEntry, carom_entry, CAROM, ENTRY, GtkEntry)

GtkWidget *carom_entry_new(const char *name);

/* Numbers read from left to right in any language, and shrink to fit. */
void carom_entry_make_numeric(CaromEntry *self);

/* The value that the field stands for, and what it says when that is empty. */
void carom_entry_show(CaromEntry *self, const char *text, const char *placeholder);

/* Commits what was typed, as leaving the field does. False if it is refused. */
bool carom_entry_confirm(CaromEntry *self);

/* Drops what was typed, as Escape does. */
void carom_entry_revert(CaromEntry *self);

/* Replaces the text and commits it, as if it had been typed. */
void carom_entry_enter(CaromEntry *self, const char *text);
