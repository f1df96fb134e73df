/* The points that an object keeps, each in the frame of a body, a particle or the world: a joint's ends, an
 * image's centre, a note's corner. Whatever moves or re-attaches objects goes through these, and so serves
 * every class. A body's or particle's own pose is object_start(). */
#pragma once

#include "scene/scene.h"

typedef struct {
    const char *frame; /* an id, or NULL for the world */
    Vec2 point;
    double angle; /* 0 where none is kept */
} Anchor;

int object_anchor_count(const Object *object);
Anchor object_anchor(const Object *object, int index);

/* The same place, in the world's frame. */
Anchor anchor_in_world(const Scene *scene, Anchor anchor);

/* These alter an object that is not yet shared. */

/* Sets the point and, if it keeps one, the angle. */
void object_place_anchor(Object *object, int index, Vec2 point, double angle);

/* Names another frame, and leaves the numbers as they are. */
void object_set_anchor_frame(Object *object, int index, const char *frame);

/* Puts an anchor in another frame without moving it. */
void object_reframe_anchor(Object *object, int index, const Scene *scene, const char *frame);
