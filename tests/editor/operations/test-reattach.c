/* What is typed in a panel moves nothing that it does not name, and strains no joint. */
#include "desk.h"

#include "editor/operations/subject.h"
#include "scene/anchor.h"

#define BODIES                                                                                               \
    "{'id': 'a', 'type': 'body', 'position': [1, 2], 'angle': 0.5, 'shapes': [{'type': 'circle', 'radius': " \
    "0.2}]},"                                                                                                \
    "{'id': 'b', 'type': 'body', 'position': [4, 1], 'angle': -1, 'shapes': [{'type': 'circle', 'radius': "  \
    "0.2}]},"                                                                                                \
    "{'id': 'c', 'type': 'body', 'position': [-3, 0], 'angle': 2, 'shapes': [{'type': 'circle', 'radius': "  \
    "0.2}]},"                                                                                                \
    "{'id': 'p', 'type': 'particle', 'position': [4, 5]},"

static void load(Desk *desk, const char *keys)
{
    g_autofree char *objects = g_strconcat(BODIES "{'id': 'it', ", keys, "}", NULL);
    desk_load(desk, objects);
}

static void type(Desk *desk, const char *key, GVariant *value)
{
    g_autoptr(Subject) subject = subject_new(desk->document);
    const Object *object = desk_object(desk, "it");
    subject_show(subject, &object, 1, ALL_SHAPES);
    g_assert_true(subject_set(subject, property_find(subject_rows(subject), key), value, CHANGE_ONCE, NULL));
}

static Anchor place_of(Desk *desk)
{
    return anchor_in_world(carom_document_get_scene(desk->document),
                           object_anchor(desk_object(desk, "it"), 0));
}

static double length_of(Desk *desk)
{
    return desk_object(desk, "it")->joint.parameters.length.value;
}

static void test_attachments_stay(Desk *desk)
{
    static const char *const cases[][2] = {
        {"follows", "'type': 'image', 'position': [2, 3], 'angle': 0.3"},
        {"follows", "'type': 'area', 'kind': 'wind', 'position': [2, 3], 'angle': 0.3, 'shape': {'type': "
                    "'circle', 'radius': 1}"},
        {"a", "'type': 'ruler', 'anchor_a': [2, 3]"},
        {"a", "'type': 'rod', 'b': 'b', 'anchor_a': [2, 3]"},
    };
    static const char *const owners[] = {"a", "c", NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        load(desk, cases[i][1]);
        for (size_t k = 0; k < G_N_ELEMENTS(owners); k++) {
            type(desk, cases[i][0], owners[k] ? g_variant_new_string(owners[k]) : NULL);
            assert_point(place_of(desk).point, 2, 3);
            if (g_str_equal(cases[i][0], "follows"))
                assert_near(place_of(desk).angle, 0.3);
        }
    }
}

static void assert_stays_at_rest(Desk *desk)
{
    desk_set(desk, "world.gravity", "[0, 0]", NULL);
    desk_run(desk, 10);
    assert_near(desk_value(desk, "b.x"), 4);
    assert_near(desk_value(desk, "b.angle"), -1);
    carom_document_reset(desk->document);
}

static void test_joints_are_not_strained(Desk *desk)
{
    static const char *const types[] = {"hinge", "slider", "wheel", "weld", "gear", "servo"};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        g_autofree char *keys = g_strdup_printf("'type': '%s', 'b': 'b', 'anchor_a': [4, 1]", types[i]);
        load(desk, keys);
        type(desk, "a", g_variant_new_string("a"));
        assert_stays_at_rest(desk);
        type(desk, "b", g_variant_new_string("c"));
        type(desk, "a", g_variant_new_string("b"));
        assert_stays_at_rest(desk);
    }
    load(desk, "'type': 'gear', 'a': 'a', 'b': 'b'");
    type(desk, "ratio", g_variant_new_double(3));
    assert_stays_at_rest(desk);
}

static void test_lengths_are_refitted(Desk *desk)
{
    load(desk, "'type': 'pulley', 'a': 'a', 'b': 'b', 'ground_a': [1, 4], 'ground_b': [4, 4]");
    type(desk, "ground_a", value_new_vector(vec2(1, 6)));
    assert_near(length_of(desk), 4 + 3);
    type(desk, "ratio", g_variant_new_double(2));
    assert_near(length_of(desk), 4 + 2 * 3);
    type(desk, "length", g_variant_new_double(20));
    desk_select(desk, "it");
    desk_set(desk, "it.ground_a", "[1, 3]", NULL);
    desk_drag(desk, vec2(1, 3), vec2(1, 3.7));
    assert_near(length_of(desk), 20 * 7.7 / 7);

    load(desk, "'type': 'rod', 'b': 'b', 'anchor_a': [4, 2]");
    type(desk, "anchor_a", value_new_vector(vec2(4, 3)));
    assert_near(length_of(desk), 2);
    type(desk, "a", g_variant_new_string("p"));
    assert_near(length_of(desk), 4);

    load(desk, "'type': 'spring', 'b': 'b', 'anchor_a': [4, 2]");
    type(desk, "anchor_a", value_new_vector(vec2(4, 3)));
    assert_near(length_of(desk), 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/reattach/attachments-stay", test_attachments_stay);
    desk_test_add("/reattach/joints-are-not-strained", test_joints_are_not_strained);
    desk_test_add("/reattach/lengths-are-refitted", test_lengths_are_refitted);
    return g_test_run();
}
