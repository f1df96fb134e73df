/* Notes, meters and dials: the objects that are mostly text. Functions that only measure do not use the
 * painter's cairo context, which may be NULL. */
#pragma once

#include "render/paint/painter.h"
#include "simulation/run/simulation.h"

/* In the world. */
Aabb note_bounds(const Note *note);

/* The pixels that a note, meter or dial covers; empty for any other object. A meter or dial hangs from its
 * position by its top left corner, and has one size at any zoom. */
Aabb placard_pixels(const Painter *painter, const Object *object);

/* The part of a dial that sets its value when pressed. The rest serves to pick and move it. */
Aabb dial_track_pixels(const Painter *painter, const Dial *dial);

/* The value with the knob under `pixel`, within the dial's range. */
double dial_value_at(const Painter *painter, const Dial *dial, Vec2 pixel);

void paint_placard(const Painter *painter, const Simulation *simulation, const Object *object);
