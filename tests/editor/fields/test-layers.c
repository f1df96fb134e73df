/* Collision layers by number and by name. */
#include "editor/fields/layers.h"

static void assert_reads(const Scene *scene, const char *typed, uint32_t wanted, const char *shown)
{
    uint32_t bits;
    g_assert_true(layers_from_text(scene, typed, &bits, NULL));
    g_assert_cmphex(bits, ==, wanted);
    g_autofree char *text = layers_to_text(scene, bits);
    g_assert_cmpstr(text, ==, shown);
}

static void test_numbers(void)
{
    g_autoptr(Scene) scene = scene_new();
    assert_reads(scene, "9, 1 - 3,4", 0x10f, "1-4, 9");
    assert_reads(scene, "1-32", UINT32_MAX, "1-32");
    assert_reads(scene, "", 0, "");
    const char *wrong[] = {"0", "33", "4-2", "-", "-3", "3-", "1-2-3", "all"};
    uint32_t bits;
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        g_assert_false(layers_from_text(scene, wrong[i], &bits, NULL));
}

static void test_names(void)
{
    g_autoptr(Scene) scene = scene_new();
    g_assert_true(layer_set_name(scene, 0, " walls ", NULL));
    g_assert_true(layer_set_name(scene, 31, "power-ups", NULL));
    assert_reads(scene, "power-ups; 2, walls", 0x80000003, "walls, 2, power-ups");
    assert_reads(scene, "walls, 3-32", ~2U, "walls, 3-32");
    const char *wrong[] = {"walls", "7", "1-3", "a, b"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        g_assert_false(layer_set_name(scene, 5, wrong[i], NULL));

    g_assert_true(layer_set_name(scene, 31, "", NULL));
    g_assert_cmpuint(g_strv_length(scene_world(scene)->layer_names), ==, 1);
    g_assert_true(layer_set_name(scene, 0, "", NULL));
    g_assert_null(scene_world(scene)->layer_names);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/numbers", test_numbers);
    g_test_add_func("/layers/names", test_names);
    return g_test_run();
}
