/* Fill: a shape or an area is filled with copies of a body, particle or group, as one undo step. */
#pragma once

#include "editor/document/document.h"

/* Both are borrowed from the scene. */
typedef struct {
    const Object *container;
    const Object *filler;
} FillPair;

/* From a selection of two, of which the larger is the container. Otherwise it tells the user what to select.
 */
bool fill_find_pair(CaromDocument *document, FillPair *pair);

/* Whether it is a solid, which could not stay as it is. */
bool fill_uses_up(const Object *container);

typedef struct {
    int count; /* with the original, which moves in */
    double lowest_speed, highest_speed;
    guint32 seed;
    bool turns;
    bool makes_walls; /* of a solid container, which is otherwise removed */
} Filling;

/* The copies become a group. It tells the user if fewer fit. */
void command_fill(CaromDocument *document, const Filling *filling);
