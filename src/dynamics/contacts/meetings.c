/* What the events of contacts and of sensors are made from. */
#include "dynamics/contacts/meetings.h"

WorldEvent event_of_impact(const World *world, const Pair *pair, Vec2 point, Vec2 normal)
{
    return (WorldEvent){EVENT_CONTACT_BEGAN,
                        pair->body_a,
                        pair->body_b,
                        NO_JOINT,
                        point,
                        normal,
                        .shape_a = piece_shape(world, pair->piece_a),
                        .shape_b = piece_shape(world, pair->piece_b)};
}

WorldEvent event_of_contact(const World *world, const Pair *pair, const Contact *contact)
{
    bool began = (pair->flags & PAIR_TOUCHING) != 0;
    WorldEvent event = event_of_impact(world, pair, world->bodies.items[pair->body_b].center, vec2(0, 0));
    event.kind = began ? EVENT_CONTACT_BEGAN : EVENT_CONTACT_ENDED;
    if (pair->count > 0) {
        event.point =
            vec2_add(event.point, vec2_from_floats(contact->anchors[contact->gaps[1] < contact->gaps[0]]));
        event.normal = vec2_from_floats(contact->normal);
    }
    if (began) {
        event.speed = MAX(contact->approach, 0);
        event.impulse = contact->impulses[0] + contact->impulses[1];
    }
    return event;
}

static bool comes_after(const Meeting *a, const Meeting *b, GCompareFunc compare)
{
    int order = compare(a, b);
    return order != 0 ? order > 0 : a->order > b->order;
}

/* Shell's sort, as the C library's may allocate. */
void meetings_sort(MeetingList *meetings, GCompareFunc compare)
{
    Meeting *items = meetings->items;
    for (int gap = meetings->count / 3 + 1;; gap = gap / 3 + 1) {
        for (int i = gap; i < meetings->count; i++) {
            Meeting meeting = items[i];
            int place = i;
            for (; place >= gap && comes_after(&items[place - gap], &meeting, compare); place -= gap)
                items[place] = items[place - gap];
            items[place] = meeting;
        }
        if (gap == 1)
            return;
    }
}
