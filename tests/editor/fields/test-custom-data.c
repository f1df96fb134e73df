/* Custom data as rows of a key and a value. */
#include "editor/fields/custom-data.h"

static const char DATA[] = "{\"z\": {\"deep\": [1, {\"er\": null}]}, \"name\": \"door\", \"code\": \"12\", "
                           "\"on\": true, \"pad\": \" [x\"}";

static void test_rows_read_back(void)
{
    g_auto(GStrv) rows = custom_data_list(DATA);
    const char *wanted[] = {"z",    "{\"deep\": [1, {\"er\": null}]}",
                            "name", "door",
                            "code", "\"12\"",
                            "on",   "true",
                            "pad",  "\" [x\"",
                            NULL};
    g_assert_cmpstrv(rows, wanted);
    for (int row = 0; wanted[2 * row]; row++) {
        g_autofree char *changed = NULL;
        g_assert_true(custom_data_set_value(DATA, row, wanted[2 * row + 1], &changed, NULL));
        g_assert_cmpstr(changed, ==, DATA);
    }
    g_assert_null(custom_data_list("[1, 2]"));
}

static void test_changes(void)
{
    g_autofree char *added = NULL, *renamed = NULL, *set = NULL, *removed = NULL, *emptied = NULL;
    g_assert_true(custom_data_set_key("{\"b\": [{\"c\": 1}]}", 1, "a", &added, NULL));
    g_assert_true(custom_data_set_key(added, 0, "x", &renamed, NULL));
    g_assert_true(custom_data_set_value(renamed, 1, "2.5", &set, NULL));
    g_assert_cmpstr(set, ==, "{\"x\": [{\"c\": 1}], \"a\": 2.5}");
    g_assert_true(custom_data_remove(set, 0, &removed, NULL));
    g_assert_cmpstr(removed, ==, "{\"a\": 2.5}");
    g_assert_true(custom_data_remove(removed, 0, &emptied, NULL));
    g_assert_null(emptied);
}

static void test_refusals(void)
{
    char *changed = NULL;
    g_assert_false(custom_data_set_key(DATA, 0, "name", &changed, NULL));
    g_assert_false(custom_data_set_key(DATA, 5, "name", &changed, NULL));
    g_assert_false(custom_data_set_key(DATA, 0, " ", &changed, NULL));
    g_assert_false(custom_data_set_value(DATA, 0, "{\"deep\": [1", &changed, NULL));
    g_assert_false(custom_data_set_value(NULL, 0, "3", &changed, NULL));
    g_assert_false(custom_data_replace("[1,", &changed, NULL));
    g_assert_null(changed);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/custom-data/rows-read-back", test_rows_read_back);
    g_test_add_func("/custom-data/changes", test_changes);
    g_test_add_func("/custom-data/refusals", test_refusals);
    return g_test_run();
}
