/* Fits convex pieces to what Box2D accepts. Private to this folder. */
#pragma once

#include "formats/rube/rube.h"

/* Box2D 2.3 merges a polygon's corners that are nearer than 5 cm, and 2.4 those nearer than 2.5 mm. Both
 * abort when fewer than three are left, and on a chain's points within 5 mm. These leave room for rounding.
 */
#define RUBE_CORNER_SPACING 0.0501
#define RUBE_CHAIN_SPACING 0.00501

/* Convex and anticlockwise. */
typedef struct {
    Vec2 points[RUBE_POLYGON_POINTS];
    int count;
} RubePolygon;

/* The point as a float holds it. */
Vec2 rube_round(Vec2 point);

typedef enum {
    POLYGON_EXACT,
    POLYGON_COARSE,  /* Box2D 2.3 drops some of its corners */
    POLYGON_REFUSED, /* it would abort Box2D */
} PolygonFit;

PolygonFit rube_polygon_fit(const RubePolygon *polygon);

/* For a refused polygon: finds exact ones that lie within it and reach its corners between them, so that it
 * stands and strikes as before. A thin box gives two parallelograms. Returns how many; 0 if it is too small.
 */
int rube_polygon_cover(const RubePolygon *polygon, RubePolygon covers[RUBE_POLYGON_POINTS]);
