/* Ids, and changes that keep references whole. */
#include "support.h"

#include "scene/poses.h"
#include "scene/references.h"

static const char cart[] = "{'id': 'cart', 'type': 'body', 'position': [1, 2], 'angle': 1.5707963267948966},"
                           "{'id': 'tyre', 'type': 'body'}, {'id': 'dot', 'type': 'particle'},"
                           "{'id': 'axle', 'type': 'hinge', 'a': 'cart', 'b': 'tyre'},"
                           "{'id': 'meter', 'type': 'meter', 'value': 'axle.force'},"
                           "{'id': 'plot', 'type': 'plot', 'values': ['cart.x', 'dot.y', 'world.energy']},"
                           "{'id': 'jet', 'type': 'thruster', 'targets': ['cart', 'tyre']},"
                           "{'id': 'fan', 'type': 'area', 'kind': 'push', 'follows': 'cart', 'position': [1, "
                           "0], 'shape': {'type': 'box'}},"
                           "{'id': 'skin', 'type': 'image', 'follows': 'cart'}";

static void test_rename(void)
{
    g_autoptr(Scene) scene = scene_of(cart);
    GError *error = NULL;
    g_assert_true(scene_rename(scene, scene_object(scene, 0)->id, "тележка", &error));
    assert_ids(scene, "тележка tyre dot axle meter plot jet fan skin");
    assert_value(scene, "axle.a", "'тележка'");
    assert_value(scene, "plot.values", "['тележка.x', 'dot.y', 'world.energy']");
    g_assert_null(scene_find(scene, "cart"));
    g_assert_true(scene_check(scene, NULL));

    static const char *const refused[][2] = {
        {"dot", "*already*"}, {"", "*empty*"}, {"a.b", "*full stop*"}, {"world", "*kept*"}};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_assert_false(scene_rename(scene, "tyre", refused[i][0], &error));
        assert_refused(&error, refused[i][1]);
    }
}

static void test_remove_with_dependants(void)
{
    g_autoptr(Scene) scene = scene_of(cart);
    scene_remove_with_dependants(scene, IDS("cart", "nothing"));
    assert_ids(scene, "tyre dot plot jet fan");
    assert_value(scene, "plot.values", "['dot.y', 'world.energy']");
    assert_value(scene, "jet.targets", "['tyre']");
    assert_value(scene, "fan.follows", "null");
    g_assert_cmpfloat_with_epsilon(number_of(scene, "fan.y"), 3, 1e-12);

    scene_remove_with_dependants(scene, IDS("tyre"));
    assert_ids(scene, "dot plot fan");
}

static void test_redirect(void)
{
    g_autoptr(Scene) scene = scene_of(cart);
    scene_redirect(scene, "tyre", "cart");
    assert_ids(scene, "cart tyre dot plot jet fan skin");
    assert_value(scene, "jet.targets", "['cart']");
}

static void test_extract_and_paste(void)
{
    g_autoptr(Scene) scene = scene_of(cart);
    g_autoptr(Scene) lonely = scene_extract(scene, IDS("tyre", "axle"));
    assert_ids(lonely, "tyre jet");
    assert_value(lonely, "jet.targets", "['tyre']");

    g_autoptr(Scene) fragment = scene_extract(scene, IDS("cart", "tyre"));
    g_auto(GStrv) pasted = scene_paste(scene, fragment);
    g_assert_cmpstrv(pasted, IDS("cart1", "tyre1", "axle1", "jet1", "fan1", "skin1"));
    assert_value(scene, "axle1.b", "'tyre1'");
    assert_value(scene, "axle.b", "'tyre'");
    assert_value(fragment, "axle.b", "'tyre'");
}

static void add_unique(Scene *scene, const char *stem)
{
    g_autofree char *id = scene_unique_id(scene, stem);
    scene_add(scene, object_new("body", id));
}

static void test_unique_ids(void)
{
    g_autoptr(Scene) scene = scene_of("{'id': 'box2', 'type': 'body'}");
    for (const char *const *stem = IDS("box", "box17", "a.b=c", "", "world"); *stem; stem++)
        add_unique(scene, *stem);
    scene_remove(scene, IDS("box1"));
    add_unique(scene, "box");
    assert_ids(scene, "box2 box3 a_b_c1 object1 world1 box1");

    g_autofree char *endless = g_strnfill(5000, 'x'), *id = scene_free_id(scene, endless);
    g_assert_true(id_check(id, NULL));
}

static void test_posed_defaults(void)
{
    g_autoptr(Scene) scene =
        scene_of("{'id': 'gear', 'type': 'gear', 'a': 'a', 'b': 'b', 'joint_b': 'rail', 'ratio': 3},"
                 "{'id': 'a', 'type': 'body', 'angle': 0.25}, {'id': 'b', 'type': 'body', 'position': [0, "
                 "2], 'angle': 7},"
                 "{'id': 'weld', 'type': 'weld', 'a': 'a', 'b': 'b'},"
                 "{'id': 'rail', 'type': 'slider', 'b': 'b', 'axis': [0, 5], 'anchor_a': [0, 0.5]},"
                 "{'id': 'hoist', 'type': 'pulley', 'a': 'a', 'b': 'b', 'ground_a': [3, 4], 'ground_b': [0, "
                 "6], 'ratio': 2},"
                 "{'id': 'p', 'type': 'particle'}, {'id': 'q', 'type': 'particle', 'position': [0, 2]},"
                 "{'id': 'r', 'type': 'particle', 'position': [3, 0]}, {'id': 'gas', 'type': 'gas', 'ring': "
                 "['p', 'q', 'r']}");
    assert_value(scene, "weld.reference_angle", "6.75");
    assert_value(scene, "gear.reference_angle", "4.75");
    assert_value(scene, "hoist.length", "13");
    assert_value(scene, "gas.rest_area", "3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/references/rename", test_rename);
    g_test_add_func("/references/remove", test_remove_with_dependants);
    g_test_add_func("/references/redirect", test_redirect);
    g_test_add_func("/references/extract-and-paste", test_extract_and_paste);
    g_test_add_func("/references/unique-ids", test_unique_ids);
    g_test_add_func("/references/posed-defaults", test_posed_defaults);
    return g_test_run();
}
