/* First fit, with neighbours joined as they are released. */
#include "dynamics/model/spans.h"

static void remove_at(SpanList *vacant, int place)
{
    vacant->count--;
    memmove(vacant->items + place, vacant->items + place + 1, (size_t)(vacant->count - place) * sizeof(Span));
}

int32_t spans_take(SpanList *vacant, int32_t count, int32_t end)
{
    for (int place = 0; count > 0 && place < vacant->count; place++) {
        Span span = vacant->items[place];
        if (span.count > count)
            vacant->items[place] = (Span){span.first + count, span.count - count};
        else if (span.count == count || span.first + span.count == end)
            remove_at(vacant, place);
        else
            continue;
        return span.first;
    }
    return end;
}

static int count_before(const SpanList *vacant, int32_t first)
{
    int low = 0, high = vacant->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (vacant->items[middle].first < first)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void spans_release(SpanList *vacant, int32_t first, int32_t count)
{
    if (count == 0)
        return;
    int place = count_before(vacant, first);
    if (place < vacant->count) {
        Span next = vacant->items[place];
        g_assert(first + count <= next.first);
        if (first + count == next.first) {
            count += next.count;
            remove_at(vacant, place);
        }
    }
    if (place > 0) {
        Span *previous = &vacant->items[place - 1];
        g_assert(previous->first + previous->count <= first);
        if (previous->first + previous->count == first) {
            previous->count += count;
            return;
        }
    }
    list_resize(vacant, vacant->count + 1);
    memmove(vacant->items + place + 1, vacant->items + place,
            (size_t)(vacant->count - 1 - place) * sizeof(Span));
    vacant->items[place] = (Span){first, count};
}
