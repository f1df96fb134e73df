/* A sparse symmetric positive definite matrix of 3 × 3 blocks, one row of blocks a body, and its factor. */
#pragma once

#include "dynamics/rows/ordering.h"

/* One number for each freedom of a body: x, y and angle. */
typedef struct {
    double at[3];
} Triple;

typedef struct {
    double at[3][3];
} Block;

typedef struct {
    Ordering ordering;
    int freedoms;         /* 2 if no body turns, which leaves a third of the work */
    LIST(Block) diagonal; /* by rank; only the lower triangles count */
    LIST(Block) below;    /* as ordering.rows lists them */
    LIST(Triple) values;  /* by rank, during a solve */
} Cholesky;

/* Starts a matrix in the pattern of the ordering, with these values, by node, on its diagonal. */
void cholesky_start(Cholesky *matrix, const Triple *diagonal);

/* The block in the row and column of two ranks, `row` the higher; NULL if the pattern has none. */
static inline Block *cholesky_block(const Cholesky *matrix, int32_t row, int32_t column)
{
    const Ordering *ordering = &matrix->ordering;
    for (int i = ordering->starts.items[column]; i < ordering->starts.items[column + 1]; i++)
        if (ordering->rows.items[i] == row)
            return &matrix->below.items[i];
    return NULL;
}

/* No pivot is taken as less than its entry in `floors`, by node, which rounding alone could cause. */
void cholesky_factor(Cholesky *matrix, const Triple *floors);

/* Replaces the right-hand side, by node, with the solution. */
void cholesky_solve(Cholesky *matrix, Triple *values);

void cholesky_clear(Cholesky *matrix);
size_t cholesky_footprint(const Cholesky *matrix);
