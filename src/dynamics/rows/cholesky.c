/* Block LDLᵀ factorisation.
 *
 * Each column in turn factors its diagonal block as L·D·Lᵀ, replaces each block A below that by Y = A·L⁻ᵀ,
 * and takes Yᵢ·D⁻¹·Yⱼᵀ from block (i, j) of the columns to come. D is left inverted, on L's diagonal. */
#include "dynamics/rows/cholesky.h"

/* Inlined for each number of freedoms, so that the loops over them unroll. */
#define UNROLLED static inline __attribute__((always_inline))
#define EACH(index, from, to) _Pragma("GCC unroll 3") for (int(index) = (from); (index) < (to); (index)++)

#define MATRIX_LISTS(EACH)   \
    EACH(&matrix->diagonal); \
    EACH(&matrix->below);    \
    EACH(&matrix->values)

void cholesky_clear(Cholesky *matrix)
{
    ordering_clear(&matrix->ordering);
    MATRIX_LISTS(list_free);
}

size_t cholesky_footprint(const Cholesky *matrix)
{
    size_t bytes = ordering_footprint(&matrix->ordering);
#define COUNT(list) bytes += list_footprint(list)
    MATRIX_LISTS(COUNT);
    return bytes;
}

void cholesky_start(Cholesky *matrix, const Triple *diagonal)
{
    const Ordering *ordering = &matrix->ordering;
    list_resize_zeroed(&matrix->below, ordering->rows.count);
    list_resize(&matrix->diagonal, ordering->order.count);
    list_resize(&matrix->values, ordering->order.count);
    for (int rank = 0; rank < ordering->order.count; rank++) {
        const double *own = diagonal[ordering->order.items[rank]].at;
        matrix->diagonal.items[rank] = (Block){{{own[0], 0, 0}, {0, own[1], 0}, {0, 0, own[2]}}};
    }
}

UNROLLED void factor_pivot(Block *pivot, const Triple *floor, int size)
{
    EACH(k, 0, size)
    {
        double inverse = pivot->at[k][k] = 1 / MAX(pivot->at[k][k], floor->at[k]);
        EACH(i, k + 1, size)
        EACH(j, k + 1, i + 1)
        pivot->at[i][j] -= pivot->at[i][k] * inverse * pivot->at[j][k];
        EACH(i, k + 1, size)
        pivot->at[i][k] *= inverse;
    }
}

/* L⁻¹·values */
UNROLLED void substitute(const Block *pivot, double *values, int size)
{
    EACH(i, 1, size)
    EACH(k, 0, i)
    values[i] -= pivot->at[i][k] * values[k];
}

UNROLLED double dot(const double *a, const double *b, int size)
{
    return size == 2 ? a[0] * b[0] + a[1] * b[1] : a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

UNROLLED void subtract_product(Block *restrict target, const Block *left, const Block *right, int size)
{
    EACH(i, 0, size)
    EACH(j, 0, size)
    target->at[i][j] -= dot(left->at[i], right->at[j], size);
}

UNROLLED void factor(Cholesky *matrix, const Triple *floors, int size)
{
    const int32_t *starts = matrix->ordering.starts.items;
    const int32_t *rows = matrix->ordering.rows.items;
    Block *below = matrix->below.items;
    for (int rank = 0; rank < matrix->diagonal.count; rank++) {
        Block *pivot = &matrix->diagonal.items[rank];
        factor_pivot(pivot, &floors[matrix->ordering.order.items[rank]], size);
        for (int entry = starts[rank]; entry < starts[rank + 1]; entry++)
            EACH(i, 0, size)
        substitute(pivot, below[entry].at[i], size);

        for (int entry = starts[rank]; entry < starts[rank + 1]; entry++) {
            Block scaled;
            EACH(i, 0, size)
            EACH(k, 0, size)
            scaled.at[i][k] = below[entry].at[i][k] * pivot->at[k][k];
            subtract_product(&matrix->diagonal.items[rows[entry]], &below[entry], &scaled, size);
            /* The later column holds every row that is left of this one. */
            for (int lower = entry + 1, target = starts[rows[entry]]; lower < starts[rank + 1]; lower++) {
                while (rows[target] != rows[lower])
                    target++;
                subtract_product(&below[target], &below[lower], &scaled, size);
            }
        }
    }
}

void cholesky_factor(Cholesky *matrix, const Triple *floors)
{
    if (matrix->freedoms == 2)
        factor(matrix, floors, 2);
    else
        factor(matrix, floors, 3);
}

UNROLLED void solve(Cholesky *matrix, int size)
{
    const int32_t *starts = matrix->ordering.starts.items;
    const int32_t *rows = matrix->ordering.rows.items;
    const Block *below = matrix->below.items;
    Triple *values = matrix->values.items;
    for (int rank = 0; rank < matrix->values.count; rank++) {
        const Block *pivot = &matrix->diagonal.items[rank];
        Triple own = values[rank];
        substitute(pivot, own.at, size);
        EACH(k, 0, size)
        values[rank].at[k] = own.at[k] *= pivot->at[k][k];
        for (int entry = starts[rank]; entry < starts[rank + 1]; entry++)
            EACH(i, 0, size)
        values[rows[entry]].at[i] -= dot(below[entry].at[i], own.at, size);
    }
    for (int rank = matrix->values.count; rank-- > 0;) {
        const Block *pivot = &matrix->diagonal.items[rank];
        Triple sum = {0};
        for (int entry = starts[rank]; entry < starts[rank + 1]; entry++)
            EACH(i, 0, size)
        EACH(k, 0, size)
        sum.at[k] += below[entry].at[i][k] * values[rows[entry]].at[i];
        EACH(back, 1, size + 1)
        {
            int k = size - back;
            sum.at[k] = values[rank].at[k] - sum.at[k] * pivot->at[k][k];
            EACH(i, k + 1, size)
            sum.at[k] -= pivot->at[i][k] * sum.at[i];
        }
        values[rank] = sum;
    }
}

void cholesky_solve(Cholesky *matrix, Triple *values)
{
    const int32_t *order = matrix->ordering.order.items;
    for (int rank = 0; rank < matrix->values.count; rank++)
        matrix->values.items[rank] = values[order[rank]];
    if (matrix->freedoms == 2)
        solve(matrix, 2);
    else
        solve(matrix, 3);
    for (int rank = 0; rank < matrix->values.count; rank++)
        values[order[rank]] = matrix->values.items[rank];
}
