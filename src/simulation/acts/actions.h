/* Carrying out a rule's actions. */
#pragma once

#include "simulation/acts/cast.h"

/* An event's two parties. The ids are its own, as the objects may go before a rule's turn comes. */
typedef struct {
    char *ids[PARTY_COUNT];
    GHashTable *values; /* an Evaluation's `parting_values` */
} Parties;

/* Keeps what the rule reads of them. An id is NULL for the world. */
Parties parties_new(const Simulation *simulation, SceneSlot rule, const char *this_id, const char *other_id);
void parties_clear(Parties *parties);

/* `parties` may be NULL. */
Evaluation evaluation_with_parties(const Simulation *simulation, const Parties *parties);

/* `parties` is NULL without an event. An action on something that has gone does nothing. */
void rule_fire(Simulation *simulation, SceneSlot rule, const Parties *parties);
