/* Expressions with names. Typed numbers are tested through their fields, in editor/fields. */
#include "expression/elementary.h"
#include "expression/expression.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name, *unit;
    double number;
} names[] = {
    {"a.x", "m", 2},          {"a.mass", "kg", 4},
    {"a.angle", "rad", 3},    {"b.x", "m", 5},
    {"gone.x", "m", NAN},     {"a.shapes.0.radius", "m", 0.5},
    {"front-axle.x", "m", 7}, {"left wheel.x", "m", 8},
    {"-a<(b.x", "m", 9},      {"1.x", "m", 10},
    {"not b.x", "m", 11},     {"m.x", "m", 12},
    {"it's.x", "m", 13},      {"k_2", ANY_UNIT, 6},
    {"N", ANY_UNIT, 7},       {"top speed", ANY_UNIT, 8},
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

static bool has_word(const ExpressionScope *scope, const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(names[i].name, word))
            return true;
    return false;
}

static const char *bind(ExpressionScope *scope, const char *name, TextSpan id, GError **error)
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
    Table table = {{has_id, has_word, bind}};
    g_autoptr(Expression) expression = expression_new(text, &table.scope, error);
    return expression ? expression_evaluate(expression, table.numbers, 0) : NAN;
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

static void test_variables_and_quotes(void)
{
    assert_gives("k_2-1", 5);
    assert_gives("2 N + N²", 63);
    assert_gives("'left wheel'.x - 'top speed'", 0);
    assert_gives("'it''s'.x", 13);
    assert_gives("36 km/h + 2 m/s^2*s", 12);
    g_autofree char *spelled = expression_spell_id("it's");
    g_assert_cmpstr(spelled, ==, "'it''s'");
}

static void test_functions(void)
{
    assert_gives("atan2(1,-1) + asin(1) + acos(-1) + atan(1)", 2.5 * G_PI);
    assert_gives("min(3,a.x,4) + max(1.5,2.5) + hypot(2, 3, 6)", 11.5);
    assert_gives("floor(-1.5) + round(2.5) + sign(-a.x) + sign(0)", 0);
    assert_gives("if(a.x>1,3,gone.x) + if(0, 1, 2)", 5);
    assert_gives("min(gone.x, 1)", NAN);
    assert_gives("b.x % 3 + 7%a.x + -1 % 3", 5);
    assert_gives("50% * a.x + 50%", 1.5);
    assert_gives("7 % -3 + 10*(7%-4)", -12);
    assert_gives("50% - 1", -0.5);
    assert_gives("(-2)^3 + (-a.x)^101 / 2^101", -9);
    assert_gives("(-a.x)^0.3", NAN);
}

static void test_powers_agree_with_the_c_library(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 10000; i++) {
        double x = g_rand_double_range(random, -700, 700) / (i % 2 ? 1 : 1000);
        g_assert_cmpfloat_with_epsilon(elementary_exp(x) / exp(x), 1, 1e-15);
        g_assert_cmpfloat_with_epsilon(elementary_log(exp(x)) / log(exp(x)), 1, 1e-15);
        g_assert_cmpfloat_with_epsilon(elementary_pow(fabs(x), 2.7) / pow(fabs(x), 2.7), 1, 2e-14);
    }
}

static void test_random_numbers(void)
{
    enum {
        DRAWS = 40000
    };
    Table table = {{has_id, has_word, bind}};
    g_autoptr(Expression) uniform = expression_new("random(1, 3) - random(1, 3)", &table.scope, NULL);
    g_autoptr(Expression) normal = expression_new("normal(0, 2)", &table.scope, NULL);
    double sum = 0, uniform_squares = 0, normal_squares = 0;
    for (uint64_t draw = 0; draw < DRAWS; draw++) {
        sum += expression_evaluate(normal, NULL, draw);
        uniform_squares += pow(expression_evaluate(uniform, NULL, draw), 2);
        normal_squares += pow(expression_evaluate(normal, NULL, draw), 2);
    }
    g_assert_cmpfloat_with_epsilon(sum / DRAWS, 0, 0.04);
    g_assert_cmpfloat_with_epsilon(uniform_squares / DRAWS, 2.0 / 3, 0.02);
    g_assert_cmpfloat_with_epsilon(normal_squares / DRAWS, 4, 0.1);
}

static void test_the_place_of_a_mistake(void)
{
    Table table = {{has_id, has_word, bind}};
    g_assert_null(expression_new("a.x + bal.y * 2", &table.scope, NULL));
    g_assert_cmpint(table.scope.mistake, ==, 6);
    g_assert_null(expression_new("2 * (a.x", &table.scope, NULL));
    g_assert_cmpint(table.scope.mistake, ==, 8);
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
    assert_refused("2*g", "unknown “g”");
    assert_refused("2t", "unknown “t”");
    assert_refused("'a.x", "quote");
    assert_refused("if(1, 2)", "more numbers");
    assert_refused("sine(1)", "no function");
    assert_refused("a.x / 0", "zero");
    assert_refused("a.x < 1 and", "missing");
    g_autoptr(GString) denials = g_string_new(NULL);
    while (denials->len < EXPRESSION_MAX_LENGTH - 4)
        g_string_append(denials, "not ");
    assert_refused(denials->str, "nested");
}

static void test_random_text(void)
{
    static const char *const pieces[] = {
        "1", "0",   ",",  ".",    "-",     "+",    "*",   "/", "^", "(",   ")",    "<",   "=",       " ", "²",
        "°", "a.x", "cm", "sin(", " and ", "not ", "z.x", "'", "%", "if(", "min(", "k_2", "random(", "_"};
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
    g_test_add_func("/expression/variables-and-quotes", test_variables_and_quotes);
    g_test_add_func("/expression/functions", test_functions);
    g_test_add_func("/expression/powers-agree-with-the-c-library", test_powers_agree_with_the_c_library);
    g_test_add_func("/expression/random-numbers", test_random_numbers);
    g_test_add_func("/expression/the-place-of-a-mistake", test_the_place_of_a_mistake);
    g_test_add_func("/expression/refusals", test_refusals);
    g_test_add_func("/expression/random-text", test_random_text);
    return g_test_run();
}
