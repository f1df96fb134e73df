/* What each operator and function makes of plain numbers. */
#include "expression/operator.h"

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

double operator_apply(Operator operation, double left, double right)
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
    case OPERATOR_POWER:
        return pow(left, right);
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
    case OPERATOR_NOT:
        return unless_unknown(left, 0, left == 0);
    case OPERATOR_NEGATE:
        return -left;
    case OPERATOR_ABS:
        return fabs(left);
    case OPERATOR_SIN:
        return sin(left);
    case OPERATOR_COS:
        return cos(left);
    case OPERATOR_TAN:
        return tan(left);
    }
    g_assert_not_reached();
}
