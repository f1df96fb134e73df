/* Adding up the forces on a body, by their source. */
#pragma once

#include "dynamics/state/state.h"

/* Adds a force through the centre of an awake body. */
void forces_add(World *world, BodyIndex body, ForceSource source, Vec2 force);
void forces_record(World *world, BodyIndex body, ForceSource source, Vec2 force);
