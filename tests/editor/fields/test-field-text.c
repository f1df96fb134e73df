/* Lists and points as people type or paste them. */
#include "editor/fields/field-text.h"

#include <string.h>

static const Property points = {.type = PROPERTY_POINTS};
static const Property ids = {.type = PROPERTY_IDS, .flags = PROPERTY_OPTIONAL};

static void assert_reads(const Property *property, const char *typed, const char *shown)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) value = NULL;
    field_text_parse(property, typed, &value, &error);
    g_assert_no_error(error);
    g_autofree char *text = field_text_format(property, value);
    g_assert_cmpstr(text, ==, shown);
}

static void assert_refused(const Property *property, const char *typed, const char *reason)
{
    g_autoptr(GError) error = NULL;
    GVariant *value;
    g_assert_false(field_text_parse(property, typed, &value, &error));
    g_assert_nonnull(strstr(error->message, reason));
}

static void test_points(void)
{
    const char *spellings[] = {"1.5; 2\n-3; 0.25", "1,5;2\n\n-3;25 cm\n", "1,5\t2\r\n-3\t0,25\r\n",
                               "1.5, 2\n-3, 0.25", "1.5,2\n-3,0.25",      " 1,5 2\n-3  0,25"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        assert_reads(&points, spellings[i], "1.5; 2\n-3; 0.25");
    assert_refused(&points, "0; 0\n1,5,2", "Line 2: A point is two numbers");
    assert_refused(&points, "0; 2 kg", "Line 1: That unit");
}

static void test_ids(void)
{
    assert_reads(&ids, " front wheel,rear ,", "front wheel, rear");
    GVariant *value;
    g_assert_true(field_text_parse(&ids, " ", &value, NULL));
    g_assert_null(value);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/field-text/points", test_points);
    g_test_add_func("/field-text/ids", test_ids);
    return g_test_run();
}
