/* What the events of contacts and of sensors are made from. */
#pragma once

#include "dynamics/state/state.h"

/* With its bodies and shapes, but no speed or impulse yet. */
WorldEvent event_of_impact(const World *world, const Pair *pair, Vec2 point, Vec2 normal);

/* That the pair began to touch if it does now, and otherwise that it ceased to. */
WorldEvent event_of_contact(const World *world, const Pair *pair, const Contact *contact);

/* Those that compare equal stay in their `order`. */
void meetings_sort(MeetingList *meetings, GCompareFunc compare);
