/* The table of functions. */
#include "expression/function.h"

#include <glib.h>

const Function functions[] = {
    {"sin", OPERATOR_SIN, 1, UNITS_OF_ANGLE},
    {"cos", OPERATOR_COS, 1, UNITS_OF_ANGLE},
    {"tan", OPERATOR_TAN, 1, UNITS_OF_ANGLE},
    {"asin", OPERATOR_ASIN, 1, UNITS_TO_ANGLE},
    {"acos", OPERATOR_ACOS, 1, UNITS_TO_ANGLE},
    {"atan", OPERATOR_ATAN, 1, UNITS_TO_ANGLE},
    {"atan2", OPERATOR_ATAN2, 2, UNITS_TO_ANGLE},
    {"sqrt", OPERATOR_POWER, 1, UNITS_ROOT},
    {"exp", OPERATOR_EXP, 1},
    {"ln", OPERATOR_LN, 1},
    {"abs", OPERATOR_ABS, 1, UNITS_KEPT},
    {"sign", OPERATOR_SIGN, 1},
    {"min", OPERATOR_MIN, TWO_OR_MORE, UNITS_KEPT},
    {"max", OPERATOR_MAX, TWO_OR_MORE, UNITS_KEPT},
    {"floor", OPERATOR_FLOOR, 1},
    {"round", OPERATOR_ROUND, 1},
    {"hypot", OPERATOR_HYPOT, TWO_OR_MORE, UNITS_KEPT},
    {"if", OPERATOR_IF, 3},
    {"random", OPERATOR_RANDOM, 2},
    {"normal", OPERATOR_NORMAL, 2},
    {0},
};

const Function *function_find(const char *name)
{
    for (const Function *function = functions; function->name; function++)
        if (g_str_equal(function->name, name))
            return function;
    return NULL;
}
