/* A symmetric positive definite matrix that stores each row from its first entry to the diagonal. Its
 * Cholesky factor fits in the same space, so a chain of any length is solved in linear time. */
#pragma once

#include "collision/list.h"

typedef struct {
    IndexList firsts; /* each row's first column; the caller fills it */
    IndexList starts; /* entry (row, column) is entries[starts[row] + column] */
    LIST(double) entries;
} Skyline;

/* Lays out the rows, and returns about how many multiplications a factorisation takes. */
double skyline_lay_out(Skyline *matrix);

void skyline_set_diagonal(Skyline *matrix, const double *diagonal);

static inline double *skyline_entry(const Skyline *matrix, int row, int column)
{
    return &matrix->entries.items[matrix->starts.items[row] + column];
}

/* No pivot is taken as less than its entry in `floors`, which rounding alone could cause. */
void skyline_factor(Skyline *matrix, const double *floors);

/* Replaces the right-hand side with the solution. */
void skyline_solve(const Skyline *matrix, double *values);

void skyline_clear(Skyline *matrix);
