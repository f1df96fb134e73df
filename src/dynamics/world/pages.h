/* A long run of bytes, kept in pages of one size.
 *
 * A timeline frees every other keyframe and makes new ones that are each a little longer or shorter. Were
 * each one block, the holes would seldom fit, and the heap would grow to twice what is in use. */
#pragma once

#include "collision/list.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Starts zeroed. */
typedef struct {
    LIST(uint8_t *) pages;
    size_t size;
} Pages;

void pages_clear(Pages *pages);
bool pages_equal(const Pages *a, const Pages *b);

/* Writes or reads them in order, so that one function can set down a layout for both. */
typedef struct {
    Pages *writing; /* one of these two */
    const Pages *reading;
    int turned; /* pages so far */
    uint8_t *next;
    size_t left; /* on this page */
} PageCursor;

void pages_transfer_across(PageCursor *cursor, uint8_t *data, size_t size);

static inline void pages_transfer(PageCursor *cursor, gpointer data, size_t size)
{
    if (G_UNLIKELY(size == 0 || size > cursor->left)) {
        pages_transfer_across(cursor, data, size);
        return;
    }
    if (cursor->writing != NULL)
        memcpy(cursor->next, data, size);
    else
        memcpy(data, cursor->next, size);
    cursor->next += size;
    cursor->left -= size;
}

/* Sets the size, and cuts the last page down to what it holds. */
void pages_end_writing(PageCursor *cursor);
