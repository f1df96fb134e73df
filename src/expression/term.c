/* Folds constants, follows units and appends nodes. */
#include "config.h"

#include "expression/term.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const Quantity degree = {.value = G_PI / 180, .powers[BASE_ANGLE] = 1, .has_unit = true};

void term_check_finite(Parser *parser, double value)
{
    if (isnan(value))
        scanner_fail(&parser->scanner, EXPRESSION_ERROR_NOT_FINITE, _("The result is not a real number."));
    if (isinf(value))
        scanner_fail(&parser->scanner, EXPRESSION_ERROR_NOT_FINITE, _("The result is too large."));
}

NodeIndex term_add_node(Parser *parser, Node node)
{
    g_array_append_val(parser->nodes, node);
    return (NodeIndex)parser->nodes->len - 1;
}

NodeIndex term_node(Parser *parser, Term term)
{
    if (term.kind != TERM_CONSTANT)
        return term.node;
    term_check_finite(parser, term.quantity.value);
    return term_add_node(parser, (Node){NODE_CONSTANT, .constant = term.quantity.value});
}

Term term_operate(Parser *parser, Operator operation, Term left, Term right, Quantity like)
{
    if (left.kind == TERM_CONSTANT && right.kind == TERM_CONSTANT) {
        like.value = operator_apply(operation, left.quantity.value, right.quantity.value, 0);
        return term_constant(like);
    }
    Node node = {NODE_OPERATION, .operation = operation};
    node.left = term_node(parser, left);
    node.third = node.right = term_node(parser, right);
    return (Term){TERM_COMPUTED, one, term_add_node(parser, node)};
}

static Term operate_on(Parser *parser, Operator operation, Term operand, Quantity like)
{
    return term_operate(parser, operation, operand, operand, like);
}

Term term_ask(Parser *parser, Operator operation, Term left, Term right)
{
    Term answer = term_operate(parser, operation, left, right, one);
    answer.is_boolean = true;
    return answer;
}

Term term_multiply(Parser *parser, Term a, Term b)
{
    return term_operate(parser, OPERATOR_MULTIPLY, a, b, quantity_multiply(a.quantity, b.quantity));
}

Term term_divide(Parser *parser, Term a, Term b)
{
    return term_operate(parser, OPERATOR_DIVIDE, a, b, quantity_divide(a.quantity, b.quantity));
}

Term term_raise_to(Parser *parser, Term base, Term exponent)
{
    return term_operate(parser, OPERATOR_POWER, base, exponent,
                        quantity_raise(base.quantity, exponent.quantity.value));
}

static bool has_written_unit(Term term)
{
    return term.kind == TERM_CONSTANT && term.quantity.has_unit;
}

bool term_units_clash(Term a, Term b)
{
    bool a_is_known = has_written_unit(a) || a.kind == TERM_VARIABLE;
    bool b_is_known = has_written_unit(b) || b.kind == TERM_VARIABLE;
    return a_is_known && b_is_known && (has_written_unit(a) || has_written_unit(b)) &&
           !quantity_fits(a.quantity, b.quantity) && !quantity_fits(b.quantity, a.quantity);
}

Quantity quantity_with_unit(Quantity quantity, Quantity unit)
{
    if (quantity.has_unit)
        return quantity;
    if (quantity_same_dimension(unit, radian))
        unit = quantity.has_pi ? radian : degree;
    return quantity_multiply(quantity, unit);
}

Term term_add(Parser *parser, Operator operation, Term a, Term b)
{
    bool degrees_and_radians =
        a.quantity.has_pi != b.quantity.has_pi && quantity_same_dimension(parser->unit, radian);
    if (!parser->scope && (a.quantity.has_unit || b.quantity.has_unit || degrees_and_radians)) {
        a.quantity = quantity_with_unit(a.quantity, parser->unit);
        b.quantity = quantity_with_unit(b.quantity, parser->unit);
    }
    if (parser->scope ? term_units_clash(a, b) : !quantity_same_dimension(a.quantity, b.quantity))
        return FAIL(parser, EXPRESSION_ERROR_UNIT, _("Amounts of different kinds cannot be added."));
    return term_operate(parser, operation, a, b, b.quantity.has_unit ? b.quantity : a.quantity);
}

Term term_keep_dimension(Parser *parser, Operator operation, Term operand)
{
    Term result = operate_on(parser, operation, operand, operand.quantity);
    return operand.kind == TERM_VARIABLE ? (Term){TERM_VARIABLE, operand.quantity, result.node} : result;
}

Term term_apply_to_one(Parser *parser, const Function *function, Term argument)
{
    switch (function->units) {
    case UNITS_ROOT:
        return term_raise_to(parser, argument, term_constant((Quantity){.value = 0.5}));
    case UNITS_KEPT:
        return term_keep_dimension(parser, function->operation, argument);
    case UNITS_OF_ANGLE:
        if (!parser->scope)
            argument.quantity = quantity_with_unit(argument.quantity, radian);
        if (has_written_unit(argument) && !quantity_same_dimension(argument.quantity, radian))
            return FAIL(parser, EXPRESSION_ERROR_UNIT, _("“%s” needs an angle."), function->name);
        break;
    case UNITS_TO_ANGLE:
    case UNITS_NONE:
        break;
    }
    return operate_on(parser, function->operation, argument,
                      function->units == UNITS_TO_ANGLE ? radian : one);
}

Term term_operate_on_three(Parser *parser, Operator operation, Term left, Term right, NodeIndex third)
{
    Node node = {NODE_OPERATION, .operation = operation, .third = third};
    node.left = term_node(parser, left);
    node.right = term_node(parser, right);
    return (Term){TERM_COMPUTED, one, term_add_node(parser, node), left.is_boolean && right.is_boolean};
}
