/* The grammar. What has no names is worked out as it is read, and the rest becomes a list of nodes. */
#pragma once

#include "expression/node.h"
#include "expression/quantity.h"
#include "expression/scope.h"

/* As the functions of expression.h. */
Quantity parse_unit(const char *unit);
bool parse_typed_number(const char *text, Quantity bare_unit, Quantity *number, GError **error);

/* An array of Node whose last is the whole, or NULL on failure. */
GArray *parse_formula(const char *text, ExpressionScope *scope, bool *is_boolean, GError **error);
