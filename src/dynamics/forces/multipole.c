/* Taylor series of the potential between two groups of points, after Dehnen (2002).
 *
 * For points at a and b from two centres that are R apart, and n and m pairs of powers,
 *
 *     g(R + a − b) = Σ Dⁿ⁺ᵐg(R) · aⁿ/n! · (−b)ᵐ/m!
 *
 * Cut off at a total order, this is still a function of a − b alone. So the forces that it gives the two
 * points are equal and opposite, however inexact they are, and momentum is kept. */
#include "dynamics/forces/multipole.h"

/* The term with x^(degree − j) y^j. */
static inline int term(int degree, int j)
{
    return degree * (degree + 1) / 2 + j;
}

/* Differentiating r² ∇g = −r g, for g = 1 / r, gives each derivative from those of the two degrees below. */
void series_of_inverse_distance(Series *kernel, Vec2 offset)
{
    double *d = kernel->terms;
    double inverse_square = 1 / vec2_length_squared(offset);
    d[0] = sqrt(inverse_square);
#pragma GCC unroll 8
    for (int n = 1; n <= SERIES_ORDER; n++) {
#pragma GCC unroll 9
        for (int j = 0; j <= n; j++) {
            int i = n - j;
            double first = (i > 0 ? i * offset.x * d[term(n - 1, j)] : 0) +
                           (j > 0 ? j * offset.y * d[term(n - 1, j - 1)] : 0);
            double second = (i > 1 ? i * (i - 1) * d[term(n - 2, j)] : 0) +
                            (j > 1 ? j * (j - 1) * d[term(n - 2, j - 2)] : 0);
            d[term(n, j)] = ((1.0 / n - 2) * first + (1.0 / n - 1) * second) * inverse_square;
        }
    }
}

void series_inside_core(Series *kernel, Vec2 offset, double core)
{
    double curvature = -1 / (core * core * core);
    *kernel = (Series){{1.5 / core + curvature * vec2_length_squared(offset) / 2, curvature * offset.x,
                        curvature * offset.y, curvature, 0, curvature}};
}

/* x^i y^j / (i! j!) */
static void find_powers(Series *powers, Vec2 offset)
{
    double *p = powers->terms;
    p[0] = 1;
#pragma GCC unroll 8
    for (int n = 1; n <= SERIES_ORDER; n++) {
#pragma GCC unroll 8
        for (int j = 0; j < n; j++)
            p[term(n, j)] = p[term(n - 1, j)] * (offset.x * (1.0 / (n - j)));
        p[term(n, n)] = p[term(n - 1, n - 1)] * (offset.y * (1.0 / n));
    }
}

/* sum[n] += Σ derivatives[n + m] · powers[m] */
static void add_contraction(Series *restrict sum, const Series *restrict derivatives,
                            const Series *restrict powers)
{
#pragma GCC unroll 9
    for (int m = 0; m <= SERIES_ORDER; m++) {
        for (int k = 0; k <= m; k++) {
            double power = powers->terms[term(m, k)];
#pragma GCC unroll 9
            for (int n = 0; n <= SERIES_ORDER - m; n++) {
#pragma GCC unroll 9
                for (int j = 0; j <= n; j++)
                    sum->terms[term(n, j)] += derivatives->terms[term(n + m, j + k)] * power;
            }
        }
    }
}

/* The series of the same thing turned half a turn. */
static Series reflect(const Series *series)
{
    Series reflected = *series;
    for (int n = 1; n <= SERIES_ORDER; n += 2)
        for (int j = 0; j <= n; j++)
            reflected.terms[term(n, j)] = -series->terms[term(n, j)];
    return reflected;
}

void expansion_add_point(Expansion *expansion, Vec2 offset, double weight)
{
    Series powers;
    find_powers(&powers, offset);
    for (int i = 0; i < SERIES_TERMS; i++)
        expansion->moments.terms[i] += weight * powers.terms[i];
}

void expansion_gather_moments(Expansion *parent, const Expansion *child, Vec2 offset)
{
    Series powers;
    find_powers(&powers, offset);
    for (int m = 0; m <= SERIES_ORDER; m++)
        for (int k = 0; k <= m; k++)
            for (int n = 0; n <= SERIES_ORDER - m; n++)
                for (int j = 0; j <= n; j++)
                    parent->moments.terms[term(n + m, j + k)] +=
                        child->moments.terms[term(n, j)] * powers.terms[term(m, k)];
}

void expansion_inherit_field(Expansion *child, const Expansion *parent, Vec2 offset)
{
    Series powers;
    find_powers(&powers, offset);
    add_contraction(&child->field, &parent->field, &powers);
}

void expansions_interact(Expansion *a, Expansion *b, const Series *kernel)
{
    Series from_a = reflect(&a->moments);
    Series from_b = reflect(&b->moments);
    Series reversed = reflect(kernel);
    add_contraction(&a->field, kernel, &from_b);
    add_contraction(&b->field, &reversed, &from_a);
}

double expansion_evaluate(const Expansion *expansion, Vec2 offset, Vec2 *gradient)
{
    Series powers;
    find_powers(&powers, offset);
    const double *field = expansion->field.terms;
    double potential = 0;
    for (int i = 0; i < SERIES_TERMS; i++)
        potential += field[i] * powers.terms[i];
    Vec2 slope = {0, 0};
    for (int n = 0; n < SERIES_ORDER; n++)
        for (int j = 0; j <= n; j++)
            slope = vec2_add_scaled(slope, vec2(field[term(n + 1, j)], field[term(n + 1, j + 1)]),
                                    powers.terms[term(n, j)]);
    *gradient = slope;
    return potential;
}
