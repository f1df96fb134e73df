/* Cholesky factorisation of a skyline matrix. */
#include "dynamics/rows/skyline.h"

#include <math.h>

double skyline_lay_out(Skyline *matrix)
{
    list_resize(&matrix->starts, matrix->firsts.count);
    double cost = 0;
    int used = 0;
    for (int row = 0; row < matrix->firsts.count; row++) {
        int width = row - matrix->firsts.items[row] + 1;
        matrix->starts.items[row] = used - matrix->firsts.items[row];
        used += width;
        cost += 0.5 * width * width;
    }
    list_resize(&matrix->entries, used);
    return cost;
}

void skyline_set_diagonal(Skyline *matrix, const double *diagonal)
{
    list_resize_zeroed(&matrix->entries, matrix->entries.count);
    for (int row = 0; row < matrix->firsts.count; row++)
        *skyline_entry(matrix, row, row) = diagonal[row];
}

/* Two sums, so that one need not wait for the other. */
static inline double dot(const double *a, const double *b, int count)
{
    double even = 0;
    double odd = 0;
    int i = 0;
    for (; i + 1 < count; i += 2) {
        even += a[i] * b[i];
        odd += a[i + 1] * b[i + 1];
    }
    return i < count ? even + odd + a[i] * b[i] : even + odd;
}

/* The diagonal is left inverted. */
void skyline_factor(Skyline *matrix, const double *floors)
{
    const int32_t *firsts = matrix->firsts.items;
    for (int row = 0; row < matrix->firsts.count; row++) {
        for (int column = firsts[row]; column <= row; column++) {
            int first = MAX(firsts[row], firsts[column]);
            double *entry = skyline_entry(matrix, row, column);
            double rest = *entry - dot(skyline_entry(matrix, row, first),
                                       skyline_entry(matrix, column, first), column - first);
            *entry = column < row ? rest * *skyline_entry(matrix, column, column)
                                  : 1 / sqrt(MAX(rest, floors[row]));
        }
    }
}

void skyline_solve(const Skyline *matrix, double *values)
{
    const int32_t *firsts = matrix->firsts.items;
    for (int row = 0; row < matrix->firsts.count; row++)
        values[row] = (values[row] - dot(skyline_entry(matrix, row, firsts[row]), values + firsts[row],
                                         row - firsts[row])) *
                      *skyline_entry(matrix, row, row);
    for (int row = matrix->firsts.count; row-- > 0;) {
        double value = values[row] *= *skyline_entry(matrix, row, row);
        const double *entries = skyline_entry(matrix, row, firsts[row]);
        for (int column = firsts[row]; column < row; column++)
            values[column] -= entries[column - firsts[row]] * value;
    }
}

void skyline_clear(Skyline *matrix)
{
    list_free(&matrix->firsts);
    list_free(&matrix->starts);
    list_free(&matrix->entries);
}
