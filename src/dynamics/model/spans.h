/* The vacant stretches of an array. Which one is handed out depends only on which are vacant. */
#pragma once

#include "collision/list.h"

typedef struct {
    int32_t first, count;
} Span;

/* Rising, and joined wherever they would touch. */
typedef LIST(Span) SpanList;

/* The start of the lowest stretch with room, which may run on past `end`, the array's length. */
int32_t spans_take(SpanList *vacant, int32_t count, int32_t end);

void spans_release(SpanList *vacant, int32_t first, int32_t count);
