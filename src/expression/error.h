/* Why an expression is refused, and the limits on one. */
#pragma once

#include <glib.h>

enum {
    EXPRESSION_MAX_LENGTH = 4000, /* bytes: room for a few of the longest ids */
    EXPRESSION_MAX_NESTING = 32,
};

#define EXPRESSION_ERROR (g_quark_from_static_string("carom_expression_error"))

typedef enum {
    EXPRESSION_ERROR_SYNTAX,
    EXPRESSION_ERROR_AMBIGUOUS, /* "1,000": one, or a thousand? */
    EXPRESSION_ERROR_UNIT,
    EXPRESSION_ERROR_NOT_FINITE,
    EXPRESSION_ERROR_LIMIT,
} ExpressionError;
