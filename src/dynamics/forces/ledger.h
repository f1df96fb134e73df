/* Adding up the forces on a body, by their source. */
#pragma once

#include "dynamics/state/state.h"

/* Adds a force through the centre of an awake body to its influence. */
void forces_add(World *world, BodyIndex body, ForceSource source, Vec2 force);

/* These enter in the ledger what the body has been given. */

void forces_record(World *world, BodyIndex body, ForceSource source, Vec2 impulse);

/* Its influence's forces, as if they acted for `time`. */
void forces_record_field(World *world, BodyIndex body, double time);

/* `gained` is the velocity that all drag has given it since the slice began. */
void forces_record_drag(World *world, BodyIndex body, Vec2 gained, bool in_area);
