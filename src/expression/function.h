/* The functions that an expression may call. */
#pragma once

#include "expression/operator.h"

/* What a function does with the units of its arguments. */
typedef enum {
    UNITS_NONE,     /* it takes plain numbers */
    UNITS_ROOT,     /* it is a power of a half */
    UNITS_KEPT,     /* it gives what it is given */
    UNITS_OF_ANGLE, /* it takes an angle */
    UNITS_TO_ANGLE, /* it gives an angle */
} FunctionUnits;

enum {
    TWO_OR_MORE = -1
};

typedef struct {
    const char *name;
    Operator operation;
    int arguments;
    FunctionUnits units;
} Function;

/* Ends with a NULL name. */
extern const Function functions[];

const Function *function_find(const char *name);
