/* Taylor series of the potential between two groups of points. */
#pragma once

#include "geometry/vec2.h"

enum {
    SERIES_ORDER = 8,
    SERIES_TERMS = (SERIES_ORDER + 1) * (SERIES_ORDER + 2) / 2,
};

/* One number for each pair of powers (i, j) of x and y with i + j up to the order, the lowest sums first. */
typedef struct {
    double terms[SERIES_TERMS];
} Series;

/* A group of weighted points, about its centre. */
typedef struct {
    Series moments; /* Σ weight · x^i y^j / (i! j!) */
    Series field;   /* the derivatives of the potential that other groups make there */
} Expansion;

/* The derivatives of 1 / r at `offset`. */
void series_of_inverse_distance(Series *kernel, Vec2 offset);

/* The same for (3 − r² / core²) / (2 core), which takes its place inside a uniform ball. */
void series_inside_core(Series *kernel, Vec2 offset, double core);

void expansion_add_point(Expansion *expansion, Vec2 offset, double weight);

/* In these two, `offset` leads from the parent's centre to the child's. Neither loses anything. */
void expansion_gather_moments(Expansion *parent, const Expansion *child, Vec2 offset);
void expansion_inherit_field(Expansion *child, const Expansion *parent, Vec2 offset);

/* Adds each group's potential to the other's field. `kernel` is taken at a's centre less b's. */
void expansions_interact(Expansion *a, Expansion *b, const Series *kernel);

/* The potential at `offset` from the centre. */
double expansion_evaluate(const Expansion *expansion, Vec2 offset, Vec2 *gradient);
