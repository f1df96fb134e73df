/* Number fields: what they accept, why they refuse, and that they read back what they show. */
#include "editor/fields/field.h"

#include <math.h>
#include <string.h>

static void test_accepts(void)
{
    static const struct {
        const char *text, *unit;
        double value;
    } cases[] = {
        {"1,5", "m", 1.5},
        {"1.5", "m", 1.5},
        {" \u00a0,5 ", NULL, 0.5},
        {"0,125", "", 0.125},
        {"1.125", "", 1.125},
        {"−2e3", "m", -2000},
        {"6,674e-11", "N·m²/kg²", 6.674e-11},
        {"25 cm", "m", 0.25},
        {"25cm", "m", 0.25},
        {"1/2 m", "m", 0.5},
        {"1 + 25 cm", "m", 1.25},
        {"(1 + 2) mm", "m", 0.003},
        {"10 m / 2 s", "m/s", 5},
        {"36 km/h", "m/s", 10},
        {"9.81 m s⁻²", "m/s²", 9.81},
        {"1 g/cm^2", "kg/m²", 10},
        {"2 kg/(m·s)", "kg/(m·s)", 2},
        {"3 kN m", "N·m", 3000},
        {"5 Nm", "N·m/rad", 5},
        {"4 V/m", "N/C", 4},
        {"2 µC", "C", 2e-6},
        {"120 Hz", "1/s", 120},
        {"5 1/s", "1/s", 5},
        {"2 min", "s", 120},
        {"50%", NULL, 0.5},
        {"2*pi", "m", 2 * G_PI},
        {"2*pi", "rad", 2 * G_PI},
        {"π/4 rad", "rad", G_PI / 4},
        {"30", "rad", G_PI / 6},
        {"30°", "rad", G_PI / 6},
        {"90 + pi/2", "rad", G_PI},
        {"1 rad", "rad", 1},
        {"3", "rad/s", 3},
        {"180°/s", "rad/s", G_PI},
        {"60 rpm", "rad/s", 2 * G_PI},
        {"-2^2", NULL, -4},
        {"2^3^2", NULL, 512},
        {"1 - 2 - 3", NULL, -4},
        {"2 + 3 × 4", NULL, 14},
        {"sqrt(2 * 8 m/s² * 1 m)", "m/s", 4},
        {"10 sin(30°)", "m/s", 5},
        {"cos(pi) + tan(45)", "m", 0},
        {"0xff", NULL, 255},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        double value = NAN;
        g_test_message("%s", cases[i].text);
        field_parse(cases[i].text, cases[i].unit, &value, &error);
        g_assert_no_error(error);
        g_assert_cmpfloat_with_epsilon(value, cases[i].value, 1e-15 + 1e-12 * fabs(cases[i].value));
    }
}

static void assert_refused(const char *text, const char *unit, ExpressionError code, const char *reason)
{
    g_autoptr(GError) error = NULL;
    double value = 7;
    g_assert_false(field_parse(text, unit, &value, &error));
    g_test_message("%s", error->message);
    g_assert_error(error, EXPRESSION_ERROR, (int)code);
    g_assert_nonnull(strstr(error->message, reason));
    g_assert_cmpfloat(value, ==, 7);
}

static void test_refuses(void)
{
    assert_refused("  ", "m", EXPRESSION_ERROR_SYNTAX, "Type a number");
    assert_refused("2 *", "m", EXPRESSION_ERROR_SYNTAX, "missing");
    assert_refused("(2", "m", EXPRESSION_ERROR_SYNTAX, "“)”");
    assert_refused("1 000", "m", EXPRESSION_ERROR_SYNTAX, "“000”");
    assert_refused("log(2)", "m", EXPRESSION_ERROR_SYNTAX, "“log”");
    assert_refused("\xff", "m", EXPRESSION_ERROR_SYNTAX, "text");
    assert_refused("1,000", "m", EXPRESSION_ERROR_AMBIGUOUS, "two ways");
    assert_refused("1.000,5", "m", EXPRESSION_ERROR_AMBIGUOUS, "thousands");
    assert_refused("2 kg", "m", EXPRESSION_ERROR_UNIT, "in m.");
    assert_refused("30°", NULL, EXPRESSION_ERROR_UNIT, "plain number");
    assert_refused("2 Hz", "rad/s", EXPRESSION_ERROR_UNIT, "rad/s");
    assert_refused("2 parsecs", "m", EXPRESSION_ERROR_UNIT, "“parsecs”");
    assert_refused("nan", "m", EXPRESSION_ERROR_UNIT, "“nan”");
    assert_refused("1 m + 1 s", "m", EXPRESSION_ERROR_UNIT, "added");
    assert_refused("sin(2 m)", "m", EXPRESSION_ERROR_UNIT, "angle");
    assert_refused("2^m", "m", EXPRESSION_ERROR_UNIT, "exponent");
    assert_refused("1/0", "m", EXPRESSION_ERROR_NOT_FINITE, "zero");
    assert_refused("1e999", "m", EXPRESSION_ERROR_NOT_FINITE, "too large");
    assert_refused("sqrt(-1)", "m", EXPRESSION_ERROR_NOT_FINITE, "real");
}

static void test_limits(void)
{
    g_autofree char *brackets = g_strnfill(EXPRESSION_MAX_LENGTH, '(');
    g_autofree char *signs = g_strnfill(EXPRESSION_MAX_LENGTH, '-');
    g_autofree char *digits = g_strnfill(EXPRESSION_MAX_LENGTH + 1, '1');
    assert_refused(brackets, "m", EXPRESSION_ERROR_LIMIT, "nested");
    assert_refused(signs, "m", EXPRESSION_ERROR_LIMIT, "nested");
    assert_refused(digits, "m", EXPRESSION_ERROR_LIMIT, "too long");
}

static void assert_formats(double value, const char *unit, int digits, const char *expected)
{
    g_autofree char *text = field_format(value, unit, digits);
    g_assert_cmpstr(text, ==, expected);
}

static void test_formats(void)
{
    assert_formats(0.1 + 0.2, "m", 6, "0.3");
    assert_formats(-0.0, "m", 6, "0");
    assert_formats(G_PI / 6, "rad", 6, "30");
    assert_formats(4294967295.0, NULL, 6, "4294967295");
    assert_formats(1.496e11, "m", 6, "1.496e+11");
    assert_formats(9.80665, "m/s²", 3, "9.81");
    g_assert_cmpstr(field_shown_unit("rad"), ==, "°");
    g_assert_cmpstr(field_shown_unit(NULL), ==, "");
}

static void test_reads_what_it_shows(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 2000; i++) {
        const char *unit = i % 2 ? "rad" : "m/s";
        double value = g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -20, 20));
        g_autofree char *number = field_format(value, unit, 6);
        g_autofree char *text = g_strconcat(number, i % 3 ? field_shown_unit(unit) : "", NULL);
        double read = NAN;
        g_assert_true(field_parse(text, unit, &read, NULL));
        g_assert_cmpfloat_with_epsilon(read, value, 1e-5 * fabs(value));
    }
}

static void test_random_text(void)
{
    static const char *const pieces[] = {"1", "0",  ",", ".", "e", "-", "+", "*",     "/",    "^",
                                         "(", "cm", ")", "°", "²", "⁻", " ", "sqrt(", "sin(", "pi"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int i = 0; i < 20000; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int count = g_rand_int_range(random, 1, 9); count > 0; count--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(GError) error = NULL;
        double value = NAN;
        if (field_parse(text->str, "m", &value, &error))
            g_assert_true(isfinite(value));
        else
            g_assert_true(g_utf8_validate(error->message, -1, NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/field/accepts", test_accepts);
    g_test_add_func("/field/refuses", test_refuses);
    g_test_add_func("/field/limits", test_limits);
    g_test_add_func("/field/formats", test_formats);
    g_test_add_func("/field/reads-what-it-shows", test_reads_what_it_shows);
    g_test_add_func("/field/random-text", test_random_text);
    return g_test_run();
}
