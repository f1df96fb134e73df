/* What operators and functions make of the parts of an expression as those are read: constants are worked out
 * with their units, and the rest becomes nodes. Private to the parser. */
#pragma once

#include "expression/function.h"
#include "expression/node.h"
#include "expression/quantity.h"
#include "expression/scanner.h"

typedef enum {
    TERM_CONSTANT,
    TERM_VARIABLE,
    TERM_COMPUTED, /* its dimension is not followed, since a bare factor may stand for any */
} TermKind;

typedef struct {
    TermKind kind;
    Quantity quantity; /* of a variable, one of its unit */
    NodeIndex node;    /* unless it is constant */
    bool is_boolean;
} Term;

typedef struct {
    Scanner scanner;
    int depth;
    Quantity unit;          /* what a bare number counts */
    ExpressionScope *scope; /* NULL for a typed number, which has no nodes either */
    GArray *nodes;
    int variable_count;
    const char *text;
    bool in_arguments; /* so a comma ends a number */
    /* In a formula a unit must follow a number or a unit, or a forgotten variable m would be a metre. */
    const char *end_of_number, *end_of_unit;
} Parser;

static const Quantity radian = {.value = 1, .powers[BASE_ANGLE] = 1, .has_unit = true};
static const Quantity one = {.value = 1};

static inline Term term_constant(Quantity quantity)
{
    return (Term){TERM_CONSTANT, quantity};
}

#define FAIL(parser, ...) (scanner_fail(&(parser)->scanner, __VA_ARGS__), term_constant(one))

void term_check_finite(Parser *parser, double value);
NodeIndex term_add_node(Parser *parser, Node node);
NodeIndex term_node(Parser *parser, Term term);

/* Between constants, the result has the dimension of `like`. */
Term term_operate(Parser *parser, Operator operation, Term left, Term right, Quantity like);

Term term_ask(Parser *parser, Operator operation, Term left, Term right);
Term term_multiply(Parser *parser, Term a, Term b);
Term term_divide(Parser *parser, Term a, Term b);
Term term_raise_to(Parser *parser, Term base, Term exponent);

/* Whether a unit that was written disagrees with what it is added to or compared with. */
bool term_units_clash(Term a, Term b);

/* Gives a bare typed number the unit that it stands for. */
Quantity quantity_with_unit(Quantity quantity, Quantity unit);

Term term_add(Parser *parser, Operator operation, Term a, Term b);

/* For what changes only a sign, so that a variable's unit is still known. */
Term term_keep_dimension(Parser *parser, Operator operation, Term operand);

Term term_apply_to_one(Parser *parser, const Function *function, Term argument);
Term term_operate_on_three(Parser *parser, Operator operation, Term left, Term right, NodeIndex third);
