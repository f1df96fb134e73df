/* A drag acts on what it outlines. */
#include "desk.h"

#include "scene/poses.h"

static void load(Desk *desk)
{
    desk_load(
        desk,
        "{'id': 'car', 'type': 'body', 'position': [0, 1], 'shapes': [{'type': 'box', 'size': [4, 0.2]}]},"
        "{'id': 'tyre', 'type': 'body', 'position': [1, 0], 'shapes': [{'type': 'circle', 'radius': 0.6}]},"
        "{'id': 'spare', 'type': 'body', 'position': [-1, 1], 'shapes': [{'type': 'circle', 'radius': "
        "0.3}]}");
}

/* Returns the joint, and checks that it holds the outlined body, or none if `outlined` is NULL. */
static const Joint *join(Desk *desk, const char *type, Vec2 from, Vec2 to, const char *outlined)
{
    load(desk);
    carom_toolbox_set_tool(desk->toolbox, TOOL_JOINT);
    carom_toolbox_choose(desk->toolbox, OPTION_JOINT_KIND, type);
    desk_press(desk, from);
    desk_move(desk, to);
    g_assert_cmpstr(carom_toolbox_get_hovered(desk->toolbox), ==, outlined);
    desk_release(desk, to);
    const Joint *joint = &desk_object(desk, carom_document_get_selection(desk->document)[0])->joint;
    g_assert_true(!outlined || g_strcmp0(joint->a, outlined) == 0 || g_strcmp0(joint->b, outlined) == 0);
    return joint;
}

static void assert_suspends_tyre(Desk *desk, const Joint *joint)
{
    g_assert_cmpstr(joint->a, ==, "car");
    g_assert_cmpstr(joint->b, ==, "tyre");
    assert_point(scene_anchor(carom_document_get_scene(desk->document), "car", joint->parameters.anchor_a), 1,
                 0);
    assert_point(joint->parameters.anchor_b, 0, 0);
    assert_point(joint->parameters.axis, 0, 1);
}

static void test_wheel_reaches_its_chassis(Desk *desk)
{
    assert_suspends_tyre(desk, join(desk, "wheel", vec2(1, 0), vec2(1, 1), "car"));
    assert_suspends_tyre(desk, join(desk, "wheel", vec2(1, 1), vec2(1, 0), "tyre"));
    assert_suspends_tyre(desk, join(desk, "slider", vec2(1, 0), vec2(1, 1), "car"));
    g_assert_null(join(desk, "wheel", vec2(1, 0), vec2(1, -2), NULL)->a);
    g_assert_cmpstr(join(desk, "wheel", vec2(-1, 1), vec2(1, 0), NULL)->a, ==, "car");
}

static void test_inspected_pair_is_dragged_singly(Desk *desk)
{
    load(desk);
    desk_select(desk, "car tyre");
    g_autoptr(Inspection) inspection =
        inspection_new(carom_document_get_simulation(desk->document), "car", "tyre", NULL, NULL);
    Overlays *overlays = carom_document_get_overlays(desk->document);
    overlays->focus.inspection = inspection;
    desk_drag(desk, vec2(1, 0), vec2(1, 0.5));
    overlays->focus.inspection = NULL;
    assert_near(desk_value(desk, "tyre.y"), 0.5);
    assert_near(desk_value(desk, "car.y"), 1);
    g_assert_cmpint(carom_document_count_selected(desk->document), ==, 2);
}

/* Each sags by √(3/16 (length² − span²)). */
static void test_slack_cords_are_picked_where_they_hang(Desk *desk)
{
    desk_load(desk, "{'id': 'p', 'type': 'particle', 'position': [2, 2]},"
                    "{'id': 'rope', 'type': 'rope', 'b': 'p', 'anchor_a': [-1, 2], 'length': 5},"
                    "{'id': 'q', 'type': 'particle', 'position': [3, -1]},"
                    "{'id': 'cord', 'type': 'pulley', 'b': 'q', 'anchor_a': [-4, -1], 'ground_a': [-1, -1],"
                    " 'ground_b': [0, -1], 'length': 10}");
    const struct {
        Vec2 point;
        const char *id;
    } clicks[] = {{{0.5, 2 - sqrt(3)}, "rope"},  {{0.5, 2}, NULL},  {{-2.5, -1 - sqrt(3)}, "cord"},
                  {{1.5, -1 - sqrt(3)}, "cord"}, {{1.5, -1}, NULL}, {{-0.5, -1}, "cord"}};
    for (size_t i = 0; i < G_N_ELEMENTS(clicks); i++) {
        desk_select(desk, "");
        desk_click(desk, clicks[i].point);
        g_assert_cmpstr(carom_document_get_selection(desk->document)[0], ==, clicks[i].id);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/joining/wheel-reaches-its-chassis", test_wheel_reaches_its_chassis);
    desk_test_add("/joining/inspected-pair-is-dragged-singly", test_inspected_pair_is_dragged_singly);
    desk_test_add("/joining/slack-cords-are-picked-where-they-hang",
                  test_slack_cords_are_picked_where_they_hang);
    return g_test_run();
}
