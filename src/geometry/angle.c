/* Sine, cosine and arctangent from the four basic operations, which round alike on every processor. */
#include "geometry/vec2.h"

#include <glib.h>

/* π/2 in three parts (Cody and Waite). The first two have 33 bits, so their products with a count of
 * quarter turns below 2²⁰ are exact. */
#define QUARTER_TURN_HIGH 0x1.921fb544p0
#define QUARTER_TURN_MIDDLE 0x1.0b4611a6p-34
#define QUARTER_TURN_LOW 0x1.3198a2e037073p-69
#define LARGEST_DIRECT_ANGLE 1e6

/* What 2π loses by being rounded to a double. */
#define TURN_REMAINDER 0x1.1a62633145c07p-52

/* Taylor series for |x| ≤ π/4, where the first term left out is below 10⁻¹⁷. The terms are paired so that
 * the processor can work on several at once. */
static Rotation rotation_near_zero(double x)
{
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    double sine = (1.0 / 120 - x2 * (1.0 / 5040)) + x4 * (1.0 / 362880 - x2 * (1.0 / 39916800)) +
                  x8 * (1.0 / 6227020800 - x2 * (1.0 / 1307674368000) + x4 * (1.0 / 355687428096000));
    double cosine = (1.0 / 24 - x2 * (1.0 / 720)) + x4 * (1.0 / 40320 - x2 * (1.0 / 3628800)) +
                    x8 * (1.0 / 479001600 - x2 * (1.0 / 87178291200) + x4 * (1.0 / 20922789888000));
    return (Rotation){1 - (0.5 * x2 - x4 * cosine), x - x * x2 * (1.0 / 6 - x2 * sine)};
}

/* fmod() is exact, so it is the same everywhere. */
static double drop_whole_turns(double angle)
{
    double rest = fmod(angle, 2 * G_PI);
    double turns = (angle - rest) / (2 * G_PI);
    return rest - fmod(turns * TURN_REMAINDER, 2 * G_PI);
}

Rotation rotation_from_angle(double angle)
{
    if (fabs(angle) <= G_PI_4)
        return rotation_near_zero(angle);
    if (!isfinite(angle))
        return (Rotation){NAN, NAN};
    if (fabs(angle) > LARGEST_DIRECT_ANGLE)
        angle = drop_whole_turns(angle);

    int quarters = (int)(angle * (2 / G_PI) + copysign(0.5, angle));
    Rotation r = rotation_near_zero(angle - quarters * QUARTER_TURN_HIGH - quarters * QUARTER_TURN_MIDDLE -
                                    quarters * QUARTER_TURN_LOW);
    if ((unsigned)quarters & 1U)
        r = (Rotation){-r.s, r.c};
    return (unsigned)quarters & 2U ? (Rotation){-r.c, -r.s} : r;
}

/* For 0 ≤ slope ≤ 1. Turning back by the nearest of five known angles leaves a slope of at most 1/8. */
static double arctangent(double slope)
{
    static const double known[] = {0, 0.24497866312686415, 0.46364760900080612, 0.64350110879328439, G_PI_4};
    int nearest = (int)lround(slope * 4);
    double u = (slope - nearest * 0.25) / (1 + slope * nearest * 0.25);
    double u2 = u * u, u4 = u2 * u2;
    double series = (1.0 / 3 - u2 * (1.0 / 5)) + u4 * (1.0 / 7 - u2 * (1.0 / 9)) +
                    u4 * u4 * ((1.0 / 11 - u2 * (1.0 / 13)) + u4 * (1.0 / 15 - u2 * (1.0 / 17)));
    return known[nearest] + (u - u * u2 * series);
}

double vec2_angle(Vec2 v)
{
    double x = fabs(v.x), y = fabs(v.y);
    if (!isfinite(x) || !isfinite(y))
        return NAN;
    if (x == 0 && y == 0)
        return 0;
    double angle = y <= x ? arctangent(y / x) : G_PI_2 - arctangent(x / y);
    if (v.x < 0)
        angle = G_PI - angle;
    return v.y < 0 ? -angle : angle;
}
