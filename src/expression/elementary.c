/* Series after taking out a power of two, which is exact. */
#include "expression/elementary.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

/* ln 2 in two parts. The first has 32 bits, so its product with any exponent is exact. */
static const double LN2_HIGH = 0x1.62e42feep-1;
static const double LN2_LOW = 0x1.a39ef35793c76p-33;

enum {
    TERMS = 14,
    BEYOND_RANGE = 800,
    GREATEST_WHOLE_EXPONENT = 64,
};

double elementary_exp(double x)
{
    if (!(fabs(x) < BEYOND_RANGE))
        return x < 0 ? 0 : x * INFINITY;
    double doublings = round(x / G_LN2);
    double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    double sum = 1;
    for (int n = TERMS; n > 0; n--)
        sum = 1 + sum * rest / n;
    return ldexp(sum, (int)doublings);
}

/* ln m = 2·(u + u³/3 + u⁵/5 + …) for u = (m − 1) / (m + 1). */
double elementary_log(double x)
{
    if (!(x > 0 && x < INFINITY))
        return x == 0 ? -INFINITY : x < 0 ? NAN : x;
    int doublings;
    double mantissa = frexp(x, &doublings);
    if (mantissa < G_SQRT2 / 2) {
        mantissa *= 2;
        doublings--;
    }
    double u = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = TERMS; n >= 0; n--)
        sum = 1.0 / (2 * n + 1) + sum * u * u;
    return doublings * LN2_HIGH + (2 * u * sum + doublings * LN2_LOW);
}

static double whole_power(double base, int exponent)
{
    double power = 1;
    for (int left = ABS(exponent); left > 0; left /= 2, base *= base)
        if (left % 2 == 1)
            power *= base;
    return exponent < 0 ? 1 / power : power;
}

double elementary_pow(double base, double exponent)
{
    if (isunordered(base, exponent))
        return NAN;
    bool whole = exponent == floor(exponent);
    if (whole && fabs(exponent) <= GREATEST_WHOLE_EXPONENT)
        return whole_power(base, (int)exponent);
    if (exponent == 0.5)
        return sqrt(base);
    double size = elementary_exp(exponent * elementary_log(whole ? fabs(base) : base));
    return base < 0 && whole && fmod(exponent, 2) != 0 ? -size : size;
}
