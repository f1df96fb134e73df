/* Inverse-square forces among many points, at a cost that grows as their number does. */
#pragma once

#include "collision/list.h"
#include "dynamics/forces/multipole.h"

typedef enum {
    LAW_GRAVITATION,
    LAW_COULOMB,
    LAW_COUNT,
} ForceLaw;

/* Two of them attract with Σ coupling · weight · weight / r² over the laws. Nearer than the smaller of their
 * cores they are inside each other, and the force fades as it does inside a uniform ball. */
typedef struct {
    Vec2 position;
    double weights[LAW_COUNT]; /* its mass and its charge */
    double core;
    Vec2 force;
    Vec2 travel; /* how far it goes in the time for which close passes are foreseen */
    double travel_length;
    double inverse_mass;
    int32_t body;
} PointSource;

/* The sources from `begin` up to `end`. */
typedef struct {
    int begin, end;
} SourceRange;

typedef struct {
    SourceRange a, b; /* the same, or with no source in common */
} RangePair;

typedef struct {
    SourceRange sources;
    int first_child; /* of two; 0 in a leaf */
    Vec2 center;
    double radius;
    double least_core, most_core;
} Cell;

typedef struct {
    int a, b;
} CellPair;

typedef struct {
    LIST(RangePair) near; /* what the last sum left out */
    LIST(Cell) cells;
    LIST(Expansion) expansions; /* by cell, then by law */
    LIST(CellPair) pending;
} TreeCode;

/* Reorders the sources in `range`, adds the forces between distant groups of them, and returns the potential
 * energy of those. The pairs that it leaves to be summed one by one are in `near`. */
double tree_code_sum(TreeCode *tree, PointSource *sources, SourceRange range, const double *couplings);

void tree_code_clear(TreeCode *tree);
size_t tree_code_footprint(const TreeCode *tree);
