/* The order of a scene's objects: from a position to a slot and back. */
#pragma once

#include <glib.h>

/* Each slot has a rank, which rises along the order. A rank is the position until something before it is
 * removed, so a removal moves memory and renumbers nothing. */
typedef struct {
    GArray *slots; /* by position */
    GArray *ranks; /* by slot */
    int removed;   /* since the ranks were last the positions */
} Order;

typedef struct {
    int slot;
    int position;
} Placement;

Order order_new(void);
Order order_copy(const Order *order);
void order_clear(Order *order);

static inline int order_count(const Order *order)
{
    return (int)order->slots->len;
}

static inline int order_slot_at(const Order *order, int position)
{
    return g_array_index(order->slots, int, position);
}

int order_position_of(const Order *order, int slot);

/* Positions ascend, and are those that the slots have while they are in the order. Each undoes the other. */
void order_insert(Order *order, const Placement *placements, int count);
void order_remove(Order *order, const Placement *placements, int count);
