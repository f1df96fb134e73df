/* Which of a scene's slots name an id, so that a removal need not read every object. It is flat arrays, so
 * a copy is quick. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct MentionIndex MentionIndex;

MentionIndex *mention_index_new(void);
MentionIndex *mention_index_copy(const MentionIndex *index);
void mention_index_free(MentionIndex *index);

/* The slot's object has changed or gone: its mentions are dropped, and it waits to be read again. */
void mention_index_invalidate(MentionIndex *index, int slot);

/* Takes one of the slots that wait, if any does. */
bool mention_index_pop_invalid(MentionIndex *index, int *slot);

void mention_index_add(MentionIndex *index, int slot, const char *id);

/* Appends to an array of int, in no particular order and perhaps more than once. */
void mention_index_find(const MentionIndex *index, const char *id, GArray *slots);
