/* Arithmetic with units, for typed numbers, conditions and formulas. help/reference/values.md gives the
 * grammar. */
#pragma once

#include "expression/error.h"
#include "expression/quantity.h"
#include "expression/scope.h"

#include <stdint.h>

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

/* `variables` has a number for each name that the scope bound. True is 1, false is 0, and unknown is NAN. Its
 * random numbers are a function of `draw` alone. */
double expression_evaluate(const Expression *expression, const double *variables, uint64_t draw);

/* Given the unit of each variable, that of the whole if it only adds up or chooses among amounts in one unit;
 * or else "". A bare factor may stand for any unit, so no product has one. */
const char *expression_unit(const Expression *expression, const char *const *units);

/* The items of a list of expressions, trimmed, without empty ones. Commas inside brackets part nothing. */
GStrv expression_split_list(const char *text);

/* A draw that depends on both. */
uint64_t expression_mix_draw(uint64_t draw, uint64_t more);

/* The id as an expression spells it: in quotes, unless it is a plain word. */
char *expression_spell_id(const char *id);

/* "sin", "cos"…; NULL past the last. */
const char *expression_function_name(int index);
