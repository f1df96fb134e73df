/* An ordered set of ids. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Selection Selection;

/* From a list that ends with NULL, or from NULL for none. Repeats are dropped. */
Selection *selection_new(const char *const *ids);
void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

/* Does nothing for NULL, or for an id that it has. */
void selection_add(Selection *selection, const char *id);

/* False for NULL. */
bool selection_has(const Selection *selection, const char *id);
int selection_count(const Selection *selection);

/* Ends with NULL. Borrowed until the next addition. */
const char *const *selection_ids(const Selection *selection);
