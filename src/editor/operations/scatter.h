/* Random places for copies of a body or particle, inside an outline and clear of one another and of all else.
 */
#pragma once

#include "simulation/run/simulation.h"

typedef struct {
    Vec2 position;
    double angle;
} Spot;

typedef struct {
    const Object *object;  /* what is to be placed */
    const GArray *outline; /* Vec2, in the world; it is taken as closed */
    const Simulation *frame;
    const char *ignored; /* the id of a body in the frame that is no obstacle, besides the object; or NULL */
    bool turns;          /* at random; otherwise each has the object's own angle */
} Scatter;

/* An array of at most `count` Spot: fewer when many tries in a row have found no room. */
GArray *scatter_find_spots(const Scatter *scatter, int count, GRand *random);
