/* Jointed things that are placed by hand while a run is paused. */
#include "desk.h"

#include "editor/operations/subject.h"
#include "scene/poses.h"

#define BOB "{'id': 'bob', 'type': 'body', 'shapes': [{'type': 'circle', 'radius': 0.3}]}"
#define ROD "{'id': 'rod', 'type': 'rod', 'anchor_a': [0, 2], 'b': 'bob'}"

#define assert_close(a, b) g_assert_cmpfloat_with_epsilon(a, b, 2e-3)

static void assert_at(Desk *desk, const char *id, double x, double y)
{
    Vec2 position = simulation_pose(carom_document_get_simulation(desk->document), id).position;
    assert_close(position.x, x);
    assert_close(position.y, y);
}

/* The worst gap of any hinge, or error in the length of any rod or link. */
static double worst_strain(Desk *desk)
{
    g_autoptr(Scene) shown = carom_document_draft(desk->document);
    double worst = 0;
    for (int i = 0; i < scene_count(shown); i++) {
        const Object *object = scene_object(shown, i);
        if (object->class == OBJECT_JOINT)
            worst = fmax(
                worst, fabs(scene_joint_span(shown, &object->joint) - object->joint.parameters.length.value));
    }
    return worst;
}

static void test_pendulum_swings_to_the_pointer(Desk *desk)
{
    desk_load(desk, BOB "," ROD);
    g_autofree char *before = desk_text(desk);
    desk_run(desk, 5);
    desk_drag(desk, vec2(0, 0), vec2(4, -1));
    assert_at(desk, "bob", 1.6, 0.8);
    desk_run(desk, 1);
    assert_at(desk, "bob", 1.6, 0.8);
    g_autofree char *after = desk_text(desk);
    g_assert_cmpstr(after, ==, before);
    carom_document_undo(desk->document);
    assert_at(desk, "bob", 0, 0);
}

static void test_alt_keeps_the_length_at_the_start(Desk *desk)
{
    desk_load(desk, BOB "," ROD);
    desk->modifiers = MODIFIER_ALT;
    desk_drag(desk, vec2(0, 0), vec2(0.8, 1.4));
    assert_at(desk, "bob", 1.6, 0.8);
    g_assert_cmpfloat(desk_object(desk, "rod")->joint.parameters.length.value, ==, 2);
}

static void type_position(Desk *desk, const char *id, Vec2 position)
{
    g_autoptr(Subject) subject = subject_new(desk->document);
    const Object *object = subject_look_up(desk->document, id);
    subject_show(subject, &object, 1, ALL_SHAPES);
    const Property *row = property_find(subject_rows(subject), "position");
    g_assert_true(subject_set(subject, row, value_new_vector(position), CHANGE_ONCE, NULL));
}

static void test_typing_does_as_dragging(Desk *desk)
{
    desk_load(desk, BOB "," ROD);
    type_position(desk, "bob", vec2(0, -3));
    assert_near(desk_object(desk, "rod")->joint.parameters.length.value, 5);
    desk_run(desk, 5);
    type_position(desk, "bob", vec2(6, -6));
    assert_at(desk, "bob", 3, -2);
}

static void test_lever_turns_about_its_hinge(Desk *desk)
{
    desk_load(desk, "{'id': 'bar', 'type': 'body', 'position': [1, 0], 'gravity_scale': 0, 'shapes': "
                    "[{'type': 'box', 'size': [2.4, 0.2]}]},"
                    "{'id': 'pivot', 'type': 'hinge', 'b': 'bar', 'anchor_b': [-1, 0], 'limits': [-0.5, 3]}");
    desk_run(desk, 5);
    desk_drag(desk, vec2(2, 0), vec2(0, 2));
    assert_close(desk_value(desk, "bar.angle"), G_PI_2);
    assert_at(desk, "bar", 0, 1);
    desk_drag(desk, vec2(0, 1.5), vec2(1, -1.5));
    assert_close(desk_value(desk, "bar.angle"), -0.5);
}

static void test_free_linkage_comes_along_whole(Desk *desk)
{
    desk_load(desk, BOB ",{'id': 'tail', 'type': 'particle', 'position': [1, 0]}, {'id': 'tie', 'type': "
                        "'link', 'a': 'bob', 'b': 'tail'}");
    desk_set(desk, "world.gravity", "[0, 0]", NULL);
    desk_run(desk, 5);
    desk_drag(desk, vec2(0, 0), vec2(-1, 2));
    assert_at(desk, "tail", 0, 2);
    carom_toolbox_key(desk->toolbox, TOOL_KEY_UP, MODIFIER_ALT | MODIFIER_SHIFT);
    assert_at(desk, "tail", 0, 2.1);
}

static void test_net_is_dragged_by_its_links(Desk *desk)
{
    desk_draw(desk, TOOL_LINK, vec2(0, 0), vec2(2, 0));
    desk_select(desk, "");
    desk_draw(desk, TOOL_SELECT, vec2(1.5, 0), vec2(1.5, 1));
    assert_at(desk, "particle2", 2, 1);
    desk_click(desk, vec2(1, 0.5));
    g_assert_cmpstr(carom_document_get_selection(desk->document)[0], ==, "link1");
}

static void test_springs_and_broken_joints_give_way(Desk *desk)
{
    desk_load(desk,
              BOB ",{'id': 'spring', 'type': 'spring', 'anchor_a': [0, 2], 'b': 'bob'},"
                  "{'id': 'rod', 'type': 'rod', 'anchor_a': [0, 1], 'b': 'bob', 'breaking_force': 0.001}");
    desk_run(desk, 2);
    double height = desk_value(desk, "bob.y");
    desk_drag(desk, vec2(0, 0), vec2(0, -2));
    assert_at(desk, "bob", 0, height - 2);
}

static void test_pulley_lifts_the_other_side(Desk *desk)
{
    desk_load(
        desk, BOB
        ",{'id': 'load', 'type': 'body', 'position': [2, 0], 'shapes': [{'type': 'circle', 'radius': 0.3}]},"
        "{'id': 'cord', 'type': 'pulley', 'a': 'bob', 'b': 'load', 'ground_a': [0, 2], 'ground_b': [2, 2], "
        "'taut': true}");
    desk_run(desk, 5);
    desk_drag(desk, vec2(0, 0), vec2(0, -1));
    assert_at(desk, "bob", 0, -1);
    assert_at(desk, "load", 2, 1);
}

static void check_cord(Desk *desk, const char *kind, const char *quality)
{
    desk_load(desk, "{'id': 'bob', 'type': 'body', 'position': [0, -2], 'mass': 50, 'shapes': [{'type': "
                    "'circle', 'radius': 0.3}]}");
    desk_set(desk, "world.quality", quality, NULL);
    carom_toolbox_choose(desk->toolbox, OPTION_LINK_KIND, kind);
    desk_draw(desk, TOOL_LINK, vec2(0, 2.5), vec2(0, -2));
    desk_select(desk, "");
    desk_run(desk, 5);
    desk_draw(desk, TOOL_SELECT, vec2(0, desk_value(desk, "bob.y")), vec2(2, 0));
    g_assert_cmpfloat_with_epsilon(desk_value(desk, "bob.x"), 2, 0.01);
    g_assert_cmpfloat(worst_strain(desk), <, 0.005);

    desk_drag(desk, vec2(2, 0), vec2(8, 2.5));
    g_assert_cmpfloat_with_epsilon(desk_value(desk, "bob.x"), 4.5, 0.01);
    g_assert_cmpfloat(worst_strain(desk), <, 0.005);
}

static void test_ropes_and_chains_follow(Desk *desk)
{
    check_cord(desk, "rope", "precise");
    check_cord(desk, "chain", "precise");
    check_cord(desk, "rope", "fast");
    check_cord(desk, "chain", "fast");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/linkage/pendulum-swings-to-the-pointer", test_pendulum_swings_to_the_pointer);
    desk_test_add("/linkage/alt-keeps-the-length-at-the-start", test_alt_keeps_the_length_at_the_start);
    desk_test_add("/linkage/typing-does-as-dragging", test_typing_does_as_dragging);
    desk_test_add("/linkage/lever-turns-about-its-hinge", test_lever_turns_about_its_hinge);
    desk_test_add("/linkage/free-linkage-comes-along-whole", test_free_linkage_comes_along_whole);
    desk_test_add("/linkage/net-is-dragged-by-its-links", test_net_is_dragged_by_its_links);
    desk_test_add("/linkage/springs-and-broken-joints-give-way", test_springs_and_broken_joints_give_way);
    desk_test_add("/linkage/pulley-lifts-the-other-side", test_pulley_lifts_the_other_side);
    desk_test_add("/linkage/ropes-and-chains-follow", test_ropes_and_chains_follow);
    return g_test_run();
}
