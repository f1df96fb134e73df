/* The ways into the parser, and the evaluation of what it makes. */
#include "expression/expression.h"

#include "expression/parser.h"

struct Expression {
    GArray *nodes;
    bool is_boolean;
};

Quantity expression_read_unit(const char *unit)
{
    return parse_unit(unit);
}

bool expression_read_number(const char *text, Quantity bare_unit, Quantity *number, GError **error)
{
    return parse_typed_number(text, bare_unit, number, error);
}

Expression *expression_new(const char *text, ExpressionScope *scope, GError **error)
{
    g_autoptr(Expression) expression = g_new0(Expression, 1);
    expression->nodes = parse_formula(text, scope, &expression->is_boolean, error);
    return expression->nodes ? g_steal_pointer(&expression) : NULL;
}

void expression_free(Expression *expression)
{
    if (!expression)
        return;
    g_clear_pointer(&expression->nodes, g_array_unref);
    g_free(expression);
}

bool expression_is_boolean(const Expression *expression)
{
    return expression->is_boolean;
}

double expression_evaluate(const Expression *expression, const double *variables)
{
    guint count = expression->nodes->len;
    g_autofree double *results = g_new0(double, count);
    for (guint i = 0; i < count; i++) {
        const Node *node = &g_array_index(expression->nodes, Node, i);
        switch (node->kind) {
        case NODE_CONSTANT:
            results[i] = node->constant;
            break;
        case NODE_VARIABLE:
            results[i] = variables[node->variable];
            break;
        case NODE_OPERATION:
            results[i] = operator_apply(node->operation, results[node->left], results[node->right]);
            break;
        }
    }
    return results[count - 1];
}
