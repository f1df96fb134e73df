/* Arithmetic with units, for typed numbers and for conditions. help/reference/values.md gives the grammar. */
#pragma once

#include "expression/error.h"
#include "expression/quantity.h"
#include "expression/scope.h"

/* One of a unit that is known to be sound, such as "kg/m²"; a plain 1 for NULL or "". */
Quantity expression_read_unit(const char *unit);

/* A finite number as a person types it, with either decimal mark. One without a unit counts `bare_unit`,
 * except that a bare angle is in degrees unless it holds π. */
bool expression_read_number(const char *text, Quantity bare_unit, Quantity *number, GError **error);

/* Never changes, so any thread may evaluate it. */
typedef struct Expression Expression;

/* This is read alike in every locale: the decimal mark is a full stop, and bare numbers are in SI units and
 * radians. */
Expression *expression_new(const char *text, ExpressionScope *scope, GError **error);
void expression_free(Expression *expression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expression, expression_free)

/* Whether it asks a question, as a comparison does. */
bool expression_is_boolean(const Expression *expression);

/* `variables` has a number for each name that the scope bound. True is 1, false is 0, and unknown is NAN. */
double expression_evaluate(const Expression *expression, const double *variables);
