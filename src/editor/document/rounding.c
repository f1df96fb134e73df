/* Round numbers for what the editor works out. */
#include "editor/document/rounding.h"

double round_to_resolution(double value, double resolution)
{
    /* Dividing by an exact power of ten gives the double that the decimal digits would. Adding 0 clears the
     * sign of -0. */
    double exponent = floor(log10(resolution));
    double power = pow(10, fabs(exponent));
    return (exponent < 0 ? round(value * power) / power : round(value / power) * power) + 0.0;
}

Vec2 vec2_round_to_resolution(Vec2 v, double resolution)
{
    return vec2(round_to_resolution(v.x, resolution), round_to_resolution(v.y, resolution));
}

double round_to_two_digits(double value)
{
    return round_to_resolution(value, value / 10);
}
