/* Expressions with names. Typed numbers are tested through their fields, in editor/fields. */
#include "expression/expression.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name, *unit;
    double number;
} names[] = {
    {"a.x", "m", 2},          {"a.mass", "kg", 4},      {"a.angle", "rad", 3},
    {"b.x", "m", 5},          {"gone.x", "m", NAN},     {"a.shapes.0.radius", "m", 0.5},
    {"front-axle.x", "m", 7}, {"left wheel.x", "m", 8}, {"-a<(b.x", "m", 9},
    {"1.x", "m", 10},         {"not b.x", "m", 11},     {"m.x", "m", 12},
};

typedef struct {
    ExpressionScope scope;
    double numbers[EXPRESSION_MAX_LENGTH];
    int count;
} Table;

static bool has_id(const ExpressionScope *scope, const char *id)
{
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_has_prefix(names[i].name, id) && names[i].name[strlen(id)] == '.')
            return true;
    return false;
}

static const char *bind(ExpressionScope *scope, const char *name, GError **error)
{
    Table *table = (Table *)scope;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(names[i].name, name)) {
            table->numbers[table->count++] = names[i].number;
            return names[i].unit;
        }
    }
    g_set_error(error, EXPRESSION_ERROR, EXPRESSION_ERROR_SYNTAX, "unknown “%s”", name);
    return NULL;
}

static double evaluate(const char *text, GError **error)
{
    Table table = {{has_id, bind}};
    g_autoptr(Expression) expression = expression_new(text, &table.scope, error);
    return expression ? expression_evaluate(expression, table.numbers) : NAN;
}

static void assert_gives(const char *text, double expected)
{
    g_autoptr(GError) error = NULL;
    double number = evaluate(text, &error);
    g_test_message("%s", text);
    g_assert_no_error(error);
    if (isnan(expected))
        g_assert_true(isnan(number));
    else
        g_assert_cmpfloat_with_epsilon(number, expected, 1e-12);
}

static void test_arithmetic(void)
{
    assert_gives("a.x-b.x-1", -4);
    assert_gives("-a.x^2", -4);
    assert_gives("2^a.x^3", 256);
    assert_gives("1/2 a.mass a.x²", 8);
    assert_gives("b.x / 2 a.x", 1.25);
    assert_gives("abs(a.x - b.x) * sqrt(a.mass)", 6);
    assert_gives("a.x + 25 cm", 2.25);
    assert_gives("a.shapes.0.radius*2", 1);
}

static void test_bare_numbers_are_in_si_units(void)
{
    assert_gives("sin(a.angle) - sin(3)", 0);
    assert_gives("cos(60°)", 0.5);
    assert_gives("a.angle > 3.1", 0);
    assert_gives("a.angle > 170°", 1);
    assert_gives("1.000", 1);
    assert_gives("a.x < a.mass", 1);
}

static void test_logic(void)
{
    assert_gives("a.x<3 and b.x<3", 0);
    assert_gives("a.x<3 or b.x<3 and a.x>3", 1);
    assert_gives("(a.x<3 or b.x<3) and a.x>3", 0);
    assert_gives("not a.x>3 and not not a.x = 2 m", 1);
    assert_gives("gone.x != 1", NAN);
    assert_gives("not gone.x < 1", NAN);
    assert_gives("gone.x < 1 or a.x == 2", 1);
    assert_gives("gone.x < 1 and a.x == 3", 0);
}

static void test_any_id_is_a_name(void)
{
    assert_gives("front-axle.x-a.x", 5);
    assert_gives(" left wheel.x ", 8);
    assert_gives("-a<(b.x", 9);
    assert_gives("a.x<-a<(b.x", 1);
    assert_gives("1.x + 1.e1 + 1.5", 21.5);
    assert_gives("not b.x", 11);
    assert_gives("2 m.x", 24);
}

static void assert_refused(const char *text, const char *reason)
{
    g_autoptr(GError) error = NULL;
    evaluate(text, &error);
    g_assert_nonnull(error);
    if (!strstr(error->message, reason))
        g_error("%s gave: %s", text, error->message);
}

static void test_refusals(void)
{
    assert_refused("a.y", "unknown “a.y”");
    assert_refused("g.x", "unknown “g.x”");
    assert_refused("a.x < front-axel.x", "unknown “front-axel.x”");
    assert_refused("a.x < 1,5", "comma");
    assert_refused("abs(a.x) < 2 s", "compared");
    assert_refused("a.x + 2 kg < 1", "added");
    assert_refused("0 < a.x < 3", "“< 3”");
    assert_refused("a.x < 1e999", "too large");
    assert_refused("a.x / 0", "zero");
    assert_refused("a.x < 1 and", "missing");
    g_autoptr(GString) denials = g_string_new(NULL);
    while (denials->len < EXPRESSION_MAX_LENGTH - 4)
        g_string_append(denials, "not ");
    assert_refused(denials->str, "nested");
}

static void test_random_text(void)
{
    static const char *const pieces[] = {"1",   "0",  ",",    ".",     "-",    "+",  "*", "/",
                                         "^",   "(",  ")",    "<",     "=",    " ",  "²", "°",
                                         "a.x", "cm", "sin(", " and ", "not ", "z.x"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 1, 9); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(GError) error = NULL;
        evaluate(text->str, &error);
        g_assert_true(!error || g_utf8_validate(error->message, -1, NULL));
        accepted += !error;
    }
    g_assert_cmpint(accepted, >, 500);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/expression/arithmetic", test_arithmetic);
    g_test_add_func("/expression/bare-numbers-are-in-si-units", test_bare_numbers_are_in_si_units);
    g_test_add_func("/expression/logic", test_logic);
    g_test_add_func("/expression/any-id-is-a-name", test_any_id_is_a_name);
    g_test_add_func("/expression/refusals", test_refusals);
    g_test_add_func("/expression/random-text", test_random_text);
    return g_test_run();
}
