/* Inserting into an order, removing from it, and finding a slot in it. */
#include "scene/order.h"

#include <string.h>

Order order_new(void)
{
    return (Order){g_array_new(FALSE, FALSE, sizeof(int)), g_array_new(FALSE, TRUE, sizeof(int))};
}

Order order_copy(const Order *order)
{
    return (Order){g_array_copy(order->slots), g_array_copy(order->ranks), order->removed};
}

void order_clear(Order *order)
{
    g_array_unref(order->slots);
    g_array_unref(order->ranks);
}

static int *rank_of(const Order *order, int slot)
{
    return &g_array_index(order->ranks, int, slot);
}

int order_position_of(const Order *order, int slot)
{
    int rank = *rank_of(order, slot);
    int low = MAX(rank - order->removed, 0), high = MIN(rank, order_count(order) - 1);
    while (low < high) {
        int middle = (low + high) / 2;
        if (*rank_of(order, order_slot_at(order, middle)) < rank)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void rank_from(Order *order, int first)
{
    for (int position = first; position < order_count(order); position++)
        *rank_of(order, order_slot_at(order, position)) = position + order->removed;
}

static void shift(Order *order, int to, int from, int count)
{
    int *slots = &g_array_index(order->slots, int, 0);
    memmove(slots + to, slots + from, (size_t)count * sizeof *slots);
}

void order_insert(Order *order, const Placement *placements, int count)
{
    if (count == 0)
        return;
    g_array_set_size(order->slots, order_count(order) + count);
    for (int i = count, end = order_count(order); i-- > 0; end = placements[i].position) {
        Placement own = placements[i];
        g_assert(own.position >= i && own.position < end);
        shift(order, own.position + 1, own.position - i, end - own.position - 1);
        g_array_index(order->slots, int, own.position) = own.slot;
        if (own.slot >= (int)order->ranks->len)
            g_array_set_size(order->ranks, own.slot + 1);
    }
    rank_from(order, placements[0].position);
}

void order_remove(Order *order, const Placement *placements, int count)
{
    for (int i = 0; i < count; i++) {
        int position = placements[i].position;
        int end = i + 1 < count ? placements[i + 1].position : order_count(order);
        shift(order, position - i, position + 1, end - position - 1);
    }
    g_array_set_size(order->slots, order_count(order) - count);
    order->removed += count;
    if (order->removed > order_count(order)) {
        order->removed = 0;
        rank_from(order, 0);
    }
}
