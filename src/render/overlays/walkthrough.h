/* Pictures of one stage of GJK or EPA: on the two shapes, and in Minkowski space. */
#pragma once

#include "render/overlays/diagram.h"

/* Parts that the overlays share. `origin` is where the origin of Minkowski space is drawn. */
void diagram_add_difference(Diagram *diagram, const PieceReport *a, const PieceReport *b, Vec2 origin);
void diagram_add_vertices(Diagram *diagram, Role role, const TraceVertex *vertices, int count, Vec2 origin);
void diagram_add_polytope(Diagram *diagram, const Trace *trace, const EpaIteration *iteration, Vec2 origin);
void diagram_add_translation(Diagram *diagram, const Separation *separation, Vec2 from);

/* The two pieces where they stand, with the stage's support points or the result. */
void walkthrough_add_shapes(Diagram *diagram, const Inspection *inspection, int stage, Aabb view);

/* What a view of Minkowski space should show: everything, or just the origin's surroundings. */
Aabb walkthrough_whole_space(const Inspection *inspection);
Aabb walkthrough_near_origin(const Inspection *inspection);

/* Everything, unless one shape dwarfs the other, as a floor does a ball. */
Aabb walkthrough_best_view(const Inspection *inspection);

/* Fills the picture with Minkowski space, and puts a key to it in the bottom `walkthrough_key_height()`
 * pixels. */
void walkthrough_paint_space(const Painter *painter, const Inspection *inspection, const Overlays *overlays);
double walkthrough_key_height(const Theme *theme);
