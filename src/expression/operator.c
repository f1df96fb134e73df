/* What each operator and function makes of plain numbers. */
#include "expression/operator.h"

#include "expression/elementary.h"
#include "geometry/vec2.h"

#include <glib.h>
#include <math.h>

bool number_is_true(double number)
{
    return number != 0 && !isnan(number);
}

static double unless_unknown(double left, double right, bool answer)
{
    return isunordered(left, right) ? NAN : answer ? 1.0 : 0.0;
}

/* It has the divisor's sign, as in a spreadsheet, so that time % 2 repeats on both sides of 0. */
static double remainder_of(double dividend, double divisor)
{
    double rest = fmod(dividend, divisor);
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

/* The other side of a right triangle whose longest is 1. */
static double complement(double side)
{
    return sqrt((1 - side) * (1 + side));
}

double operator_apply(Operator operation, double left, double right, double third)
{
    switch (operation) {
    case OPERATOR_ADD:
        return left + right;
    case OPERATOR_SUBTRACT:
        return left - right;
    case OPERATOR_MULTIPLY:
        return left * right;
    case OPERATOR_DIVIDE:
        return left / right;
    case OPERATOR_REMAINDER:
        return remainder_of(left, right);
    case OPERATOR_POWER:
        return elementary_pow(left, right);
    case OPERATOR_LESS:
        return unless_unknown(left, right, left < right);
    case OPERATOR_LESS_OR_EQUAL:
        return unless_unknown(left, right, left <= right);
    case OPERATOR_GREATER:
        return unless_unknown(left, right, left > right);
    case OPERATOR_GREATER_OR_EQUAL:
        return unless_unknown(left, right, left >= right);
    case OPERATOR_EQUAL:
        return unless_unknown(left, right, left == right);
    case OPERATOR_UNEQUAL:
        return unless_unknown(left, right, left != right);
    case OPERATOR_AND:
        return left == 0 || right == 0 ? 0 : unless_unknown(left, right, true);
    case OPERATOR_OR:
        return number_is_true(left) || number_is_true(right) ? 1 : unless_unknown(left, right, false);
    case OPERATOR_ATAN2:
        return vec2_angle(vec2(right, left));
    case OPERATOR_MIN:
        return isunordered(left, right) ? NAN : MIN(left, right);
    case OPERATOR_MAX:
        return isunordered(left, right) ? NAN : MAX(left, right);
    case OPERATOR_HYPOT:
        return vec2_length(vec2(left, right));
    case OPERATOR_IF:
        return isnan(third) ? NAN : third != 0 ? left : right;
    case OPERATOR_RANDOM:
        return left + (right - left) * third;
    case OPERATOR_NORMAL:
        return left + right * third;
    case OPERATOR_NOT:
        return unless_unknown(left, 0, left == 0);
    case OPERATOR_NEGATE:
        return -left;
    case OPERATOR_ABS:
        return fabs(left);
    case OPERATOR_SIN:
        return rotation_from_angle(left).s;
    case OPERATOR_COS:
        return rotation_from_angle(left).c;
    case OPERATOR_TAN:
        return rotation_from_angle(left).s / rotation_from_angle(left).c;
    case OPERATOR_ASIN:
        return vec2_angle(vec2(complement(left), left));
    case OPERATOR_ACOS:
        return vec2_angle(vec2(left, complement(left)));
    case OPERATOR_ATAN:
        return isinf(left) ? copysign(G_PI_2, left) : vec2_angle(vec2(1, left));
    case OPERATOR_EXP:
        return elementary_exp(left);
    case OPERATOR_LN:
        return elementary_log(left);
    case OPERATOR_SIGN:
        return left > 0 ? 1 : left < 0 ? -1 : left;
    case OPERATOR_FLOOR:
        return floor(left);
    case OPERATOR_ROUND:
        return round(left);
    }
    g_assert_not_reached();
}
