/* Drawing points to the grid, to vertices and centres, and blocks onto slopes. */
#pragma once

#include "editor/document/document.h"

enum {
    SNAP_PIXELS = 8,
};

#define ANGLE_STEP (G_PI / 12)

typedef enum {
    SNAP_TO_GRID = 1 << 0,
    SNAP_TO_OBJECTS = 1 << 1,
    SNAP_PAST_SELECTION = 1 << 2, /* the selection is what is being moved, and is no target */
} SnapTargets;

typedef enum {
    SNAPPED_NOWHERE,
    SNAPPED_TO_GRID,
    SNAPPED_TO_VERTEX,
    SNAPPED_TO_CENTER,
} SnapKind;

typedef struct {
    Vec2 point;
    SnapKind kind;
} Snap;

/* A point that snaps to nothing is still rounded, to digits that the zoom can tell apart. */
Snap snap_point(CaromDocument *document, Vec2 point, SnapTargets targets);

/* The centre or vertex of a body, particle or area that is nearest to a point. */
Snap snap_nearest_feature(const Simulation *frame, const Object *object, Vec2 point);

/* To a whole multiple of 15°. */
double snap_angle(double angle);
Vec2 snap_direction(Vec2 v);

/* If a one-shape body of a draft is on or near another's upper edge, turns and moves it to lie flush. */
bool snap_flush(CaromDocument *document, Object *body);
