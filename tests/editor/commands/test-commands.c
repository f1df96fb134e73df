/* Arranging, gluing, generating, controls and the clipboard. */
#include "desk.h"

#include "editor/commands/clipboard.h"
#include "editor/commands/repeat.h"
#include "editor/document/objects.h"
#include "scene/poses.h"

static Aabb bounds(Desk *desk, const char *id)
{
    return bounds_of(carom_document_get_simulation(desk->document), (const char *[]){id, NULL});
}

static Aabb selection_bounds(Desk *desk)
{
    return bounds_of(carom_document_get_simulation(desk->document),
                     carom_document_get_selection(desk->document));
}

static void run(Desk *desk, const char *ids, const char *command)
{
    desk_select(desk, ids);
    g_assert_true(command_applies(desk->document, command));
    command_run(desk->document, command);
    g_assert_null(desk->notice);
}

static void draw_three_boxes(Desk *desk)
{
    desk_draw(desk, TOOL_BOX, vec2(-4, 0), vec2(-3, 1));
    desk_draw(desk, TOOL_BOX, vec2(-2.5, 1), vec2(-0.5, 3));
    desk_draw(desk, TOOL_BOX, vec2(3, -1), vec2(4, 0.5));
}

static void draw_car(Desk *desk)
{
    desk_draw(desk, TOOL_BOX, vec2(-1, 0.4), vec2(1, 0.9));
    desk_draw(desk, TOOL_CIRCLE, vec2(-0.7, 0.45), vec2(-0.7, 0));
    desk_draw(desk, TOOL_CIRCLE, vec2(0.7, 0.45), vec2(0.7, 0));
    carom_toolbox_set_tool(desk->toolbox, TOOL_JOINT);
    desk_click(desk, vec2(-0.7, 0.5));
    desk_click(desk, vec2(0.7, 0.5));
}

static void draw_floor(Desk *desk)
{
    desk_draw(desk, TOOL_SURFACE, vec2(-30, 0), vec2(30, 0));
}

static double joint_gap(Desk *desk, const char *id)
{
    const Scene *scene = carom_document_get_scene(desk->document);
    const Joint *joint = &desk_object(desk, id)->joint;
    return vec2_distance(scene_anchor(scene, joint->a, joint->parameters.anchor_a),
                         scene_anchor(scene, joint->b, joint->parameters.anchor_b));
}

static void test_align_and_distribute(Desk *desk)
{
    draw_three_boxes(desk);
    run(desk, "box1 box2 box3", "align-bottom");
    assert_near(bounds(desk, "box2").low.y, -1);
    run(desk, "box3 box1 box2", "distribute-horizontally");
    assert_near(bounds(desk, "box2").low.x, -1);
    assert_near(bounds(desk, "box3").low.x, 3);
    g_assert_cmpstr(carom_document_get_undo_name(desk->document), ==, "Distribute Horizontally");
}

static void assert_order(Desk *desk, const char *expected)
{
    g_autoptr(GString) order = g_string_new(NULL);
    for (int i = 0; i < desk_count(desk); i++)
        g_string_append(order, scene_object(carom_document_get_scene(desk->document), i)->id + strlen("box"));
    g_assert_cmpstr(order->str, ==, expected);
}

static void test_stacking(Desk *desk)
{
    draw_three_boxes(desk);
    run(desk, "box1", "raise");
    assert_order(desk, "213");
    run(desk, "box2", "raise-to-top");
    assert_order(desk, "132");
    run(desk, "box3 box2", "lower");
    assert_order(desk, "321");
    run(desk, "box1", "lower-to-bottom");
    assert_order(desk, "132");
}

/* A mirrored scene must run as the mirror image of the first. */
static void test_mirror(Desk *desk)
{
    desk_draw(desk, TOOL_SURFACE, vec2(-4, 0), vec2(4, -2));
    desk_draw(desk, TOOL_REGULAR, vec2(-2, 1), vec2(-1.5, 1.2));
    desk_draw(desk, TOOL_JOINT, vec2(-2.3, 1), vec2(-3, 3));
    desk_set(desk, "polygon1.velocity", "[1, 0]", NULL);
    Aabb before = bounds(desk, "polygon1");
    desk_run(desk, 30);
    double x = desk_value(desk, "polygon1.x"), angle = desk_value(desk, "polygon1.angle");
    carom_document_reset(desk->document);
    run(desk, "surface1 polygon1 rod1", "mirror-horizontally");
    assert_near(bounds(desk, "polygon1").low.x, -before.high.x);
    desk_run(desk, 30);
    g_assert_cmpfloat_with_epsilon(desk_value(desk, "polygon1.x"), -x, 1e-3);
    g_assert_cmpfloat_with_epsilon(desk_value(desk, "polygon1.angle"), -angle, 1e-3);
}

static void test_glue_and_unglue(Desk *desk)
{
    draw_three_boxes(desk);
    desk_set(desk, "box2.angle", "0.5", NULL);
    carom_toolbox_set_tool(desk->toolbox, TOOL_JOINT);
    desk_click(desk, vec2(-1, 2));
    Aabb turned = bounds(desk, "box2");
    run(desk, "box1 box2", "glue");
    assert_near(desk_value(desk, "box1.mass"), 5);
    g_assert_cmpstr(desk_object(desk, "hinge1")->joint.b, ==, "box1");
    assert_near(joint_gap(desk, "hinge1"), 0);

    run(desk, "box1", "unglue");
    const char *piece = desk_object(desk, "hinge1")->joint.b;
    assert_point(bounds(desk, piece).high, turned.high.x, turned.high.y);
    assert_near(joint_gap(desk, "hinge1"), 0);
    assert_near(desk_object(desk, "hinge1")->joint.parameters.reference_angle.value, 0.5);
}

static void test_glue_keeps_given_masses(Desk *desk)
{
    draw_three_boxes(desk);
    desk_set(desk, "box1.mass", "3", NULL);
    desk_set(desk, "box2.mass", "7", NULL);
    run(desk, "box1 box2", "glue");
    assert_near(desk_value(desk, "box1.mass"), 10);
    desk_set(desk, "box1.mass", "20", NULL);
    run(desk, "box1", "unglue");
    assert_near(desk_value(desk, "box1.mass"), 6);
}

static void test_copies_keep_their_joints(Desk *desk)
{
    draw_car(desk);
    desk_select(desk, "box1 circle1 circle2");
    g_autofree char *text = clipboard_copy(desk->document);
    g_autoptr(Desk) other = desk_new();
    desk_move(other, vec2(2, 3));
    g_assert_true(clipboard_paste(other->document, text, NULL));
    g_assert_cmpint(desk_count(other), ==, 5);
    assert_point(aabb_center(selection_bounds(other)), 2, 3);
    assert_near(joint_gap(other, "hinge2"), 0);
    g_assert_false(clipboard_paste(other->document, "a shopping list", NULL));

    command_repeat(desk->document, &(Repetition){REPEAT_GRID, 3, 2, 0.5});
    g_assert_cmpint(desk_count(desk), ==, 30);
    assert_near(joint_gap(desk, "hinge12"), 0);
    run(desk, "box1 circle1", "duplicate");
    g_assert_cmpint(desk_count(desk), ==, 33);
    g_free(clipboard_cut(desk->document));
    g_assert_cmpint(desk_count(desk), ==, 30);
    command_repeat(desk->document, &(Repetition){REPEAT_GRID, 100000, 100000, 0});
    run(desk, "", "clear");
    g_assert_cmpint(desk_count(desk), ==, 0);
}

static void test_cords_hold_a_load(Desk *desk)
{
    static const char *const kinds[] = {"rope", "chain"};
    desk_draw(desk, TOOL_CIRCLE, vec2(0, 0), vec2(0, 0.5));
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        carom_toolbox_choose(desk->toolbox, OPTION_LINK_KIND, kinds[i]);
        desk_draw(desk, TOOL_LINK, vec2(0, 0), vec2(0, 3));
        g_assert_cmpint(desk_count(desk), >, 10);
        desk_run(desk, 60);
        g_assert_cmpfloat_with_epsilon(desk_value(desk, "circle1.y"), 0, 0.03);
        carom_document_undo(desk->document);
    }
}

static void test_cloth_hangs(Desk *desk)
{
    carom_toolbox_choose(desk->toolbox, OPTION_LINK_KIND, "cloth");
    desk_draw(desk, TOOL_LINK, vec2(-1, 2), vec2(1, 0.5));
    desk_run(desk, 60);
    g_assert_cmpfloat_with_epsilon(selection_bounds(desk).low.y, 0.4, 0.15);
}

static void test_soft_bodies_stand(Desk *desk)
{
    draw_floor(desk);
    desk_draw(desk, TOOL_BOX, vec2(-3, 0), vec2(-1, 1));
    desk_draw(desk, TOOL_CIRCLE, vec2(2, 0.5), vec2(2, 1));
    run(desk, "box1 circle1", "make-soft-body");
    double mass = 0;
    for (const char *const *id = carom_document_get_selection(desk->document); *id; id++)
        if (desk_object(desk, *id)->class == OBJECT_PARTICLE)
            mass += desk_object(desk, *id)->particle.parameters.mass;
    assert_near(mass, 2 + G_PI / 4);
    desk_run(desk, 60);
    g_assert_cmpfloat_with_epsilon(selection_bounds(desk).high.y, 0.95, 0.07);
    g_assert_cmpfloat_with_epsilon(selection_bounds(desk).low.y, 0, 0.01);
}

static void test_links_and_gas(Desk *desk)
{
    carom_toolbox_set_tool(desk->toolbox, TOOL_PARTICLE);
    static const Vec2 points[] = {{0, 0}, {2, 2}, {1, 1}, {2, 0}, {0, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
        desk_click(desk, points[i]);
    const char *all = "particle1 particle2 particle3 particle4 particle5";
    run(desk, all, "link-all");
    run(desk, all, "link-all");
    g_assert_cmpint(desk_count(desk), ==, 5 + 10);
    run(desk, all, "add-gas");
    g_assert_cmpstrv(desk_object(desk, "gas1")->gas.ring,
                     ((const char *[]){"particle1", "particle4", "particle2", "particle5", NULL}));
    assert_near(desk_object(desk, "gas1")->gas.parameters.rest_area.value, 4);
}

static void hold(Desk *desk, const char *key, int steps)
{
    carom_clock_set_playing(desk->clock, true);
    g_assert_true(carom_document_press_key(desk->document, key));
    desk_run(desk, steps);
    carom_document_release_key(desk->document, key);
}

static void test_controls(Desk *desk)
{
    draw_floor(desk);
    draw_car(desk);
    desk_draw(desk, TOOL_BOX, vec2(-4, 3), vec2(-3, 3.2));
    run(desk, "box1", "add-drive");
    run(desk, "box2", "add-mover");
    hold(desk, "Right", 90);
    g_assert_cmpfloat(desk_value(desk, "box1.x"), >, 2);
    g_assert_cmpfloat(fabs(desk_value(desk, "box1.angle")), <, 0.05);
    hold(desk, "w", 30);
    g_assert_cmpfloat(desk_value(desk, "box2.y"), >, 4);
}

static void test_actions_follow_the_selection(Desk *desk)
{
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    commands_add_actions(G_ACTION_MAP(group), desk->document);
    draw_three_boxes(desk);
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(group), "glue"));
    g_action_group_activate_action(G_ACTION_GROUP(group), "select-all", NULL);
    g_action_group_activate_action(G_ACTION_GROUP(group), "glue", NULL);
    g_assert_cmpint(desk_count(desk), ==, 1);
    g_autoptr(GMenu) menu = g_menu_new();
    commands_extend_menu(menu, "win");
    g_assert_cmpint(g_menu_model_get_n_items(G_MENU_MODEL(menu)), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/arrange/align-and-distribute", test_align_and_distribute);
    desk_test_add("/arrange/stacking", test_stacking);
    desk_test_add("/arrange/glue-keeps-given-masses", test_glue_keeps_given_masses);
    desk_test_add("/arrange/mirror", test_mirror);
    desk_test_add("/arrange/glue-and-unglue", test_glue_and_unglue);
    desk_test_add("/arrange/copies-keep-their-joints", test_copies_keep_their_joints);
    desk_test_add("/generate/cords-hold-a-load", test_cords_hold_a_load);
    desk_test_add("/generate/cloth-hangs", test_cloth_hangs);
    desk_test_add("/generate/soft-bodies-stand", test_soft_bodies_stand);
    desk_test_add("/generate/links-and-gas", test_links_and_gas);
    desk_test_add("/generate/controls", test_controls);
    desk_test_add("/actions/follow-the-selection", test_actions_follow_the_selection);
    return g_test_run();
}
