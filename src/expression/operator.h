/* What each operator and function makes of plain numbers. */
#pragma once

#include <stdbool.h>

typedef enum {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_POWER,
    OPERATOR_LESS,
    OPERATOR_LESS_OR_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_OR_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_ATAN2,
    OPERATOR_MIN,
    OPERATOR_MAX,
    OPERATOR_HYPOT,
    /* These three also read a third: the test, or a number drawn from their distribution. */
    OPERATOR_IF,
    OPERATOR_RANDOM,
    OPERATOR_NORMAL,
    /* The rest read only their left operand. */
    OPERATOR_NOT,
    OPERATOR_NEGATE,
    OPERATOR_ABS,
    OPERATOR_SIN,
    OPERATOR_COS,
    OPERATOR_TAN,
    OPERATOR_ASIN,
    OPERATOR_ACOS,
    OPERATOR_ATAN,
    OPERATOR_EXP,
    OPERATOR_LN,
    OPERATOR_SIGN,
    OPERATOR_FLOOR,
    OPERATOR_ROUND,
} Operator;

/* A comparison with NAN is NAN, which stands for unknown: `not` leaves it so, and `and` and `or` do unless
 * their other side settles the matter. */
double operator_apply(Operator operation, double left, double right, double third);

/* Neither 0 nor NAN. */
bool number_is_true(double number);
