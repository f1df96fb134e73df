/* Groups in the editor: they are made, selected, moved, copied, hidden and deleted as one. */
#include "desk.h"

#include "editor/commands/clipboard.h"
#include "editor/commands/repeat.h"
#include "editor/operations/pick.h"
#include "render/frame/renderer.h"
#include "scene/nesting.h"
#include "scene/poses.h"
#include "simulation/classes/group.h"
#include "simulation/values/value.h"

#define BALL(id, x, y)                                    \
    "{'id':'" id "','type':'body','position':[" #x "," #y \
    "],'mass':2,'shapes':[{'type':'circle','radius':0.25}]}"
#define GROUP(id, members) "{'id':'" id "','type':'group','members':[" members "]}"
#define THREE BALL("a", 0, 0) "," BALL("b", 1, 0) "," BALL("c", 0, 2)
#define ROD "{'id':'rod','type':'rod','a':'a','b':'b'}"
#define PIN "{'id':'pin','type':'hinge','b':'a','anchor_a':[0,0]}"

static const Scene *scene_of(Desk *desk)
{
    return carom_document_get_scene(desk->document);
}

static Vec2 place_of(Desk *desk, const char *id)
{
    return object_start(desk_object(desk, id))->position;
}

static void assert_list(const char *const *ids, const char *expected)
{
    g_autofree char *joined = g_strjoinv(" ", (char **)ids);
    g_assert_cmpstr(joined, ==, expected);
}

static void assert_selected(Desk *desk, const char *expected)
{
    assert_list(carom_document_get_selection(desk->document), expected);
}

static void assert_members(Desk *desk, const char *id, const char *expected)
{
    assert_list((const char *const *)desk_object(desk, id)->group.members, expected);
}

static void run_on(Desk *desk, const char *ids, const char *command)
{
    desk_select(desk, ids);
    command_run(desk->document, command);
}

static void test_group_and_ungroup(Desk *desk)
{
    desk_load(desk, THREE "," ROD);
    g_autofree char *before = desk_text(desk);
    run_on(desk, "a b", "group");
    assert_selected(desk, "group1");
    assert_members(desk, "group1", "a b rod");
    run_on(desk, "group1 c", "group");
    assert_members(desk, "group2", "c group1");
    run_on(desk, "a", "group");
    assert_members(desk, "group1", "b rod group3");
    g_assert_cmpint(scene_depth_of(scene_of(desk), "a"), ==, 3);

    run_on(desk, "group1", "ungroup");
    assert_selected(desk, "b rod group3");
    assert_members(desk, "group2", "c b rod group3");
    run_on(desk, "group2 group3", "ungroup");
    g_autofree char *after = desk_text(desk);
    g_assert_cmpstr(after, ==, before);
    carom_document_undo(desk->document);
    assert_selected(desk, "group2");
}

static void test_add_and_remove(Desk *desk)
{
    desk_load(desk, THREE "," ROD "," GROUP("g", "'a','b','rod'"));
    run_on(desk, "c g", "add-to-group");
    assert_members(desk, "g", "a b rod c");
    run_on(desk, "rod", "remove-from-group");
    g_assert_nonnull(strstr(desk->notice, "stays in the group"));
    run_on(desk, "a b", "remove-from-group");
    assert_members(desk, "g", "c");
    run_on(desk, "c", "remove-from-group");
    g_assert_null(scene_find(scene_of(desk), "g"));
}

static void test_clicks(Desk *desk)
{
    desk_load(desk,
              THREE "," GROUP("inner", "'a','b'") "," GROUP("outer", "'inner','c'") "," BALL("d", 3, 0));
    desk_click(desk, vec2(0, 0));
    assert_selected(desk, "outer");
    desk_double_click(desk, vec2(0, 0));
    assert_selected(desk, "inner");
    desk_double_click(desk, vec2(0, 0));
    assert_selected(desk, "a");
    desk_click(desk, vec2(0, 2));
    assert_selected(desk, "c");
    desk_click(desk, vec2(3, 0));
    desk_click(desk, vec2(1, 0));
    assert_selected(desk, "outer");

    desk_select(desk, "");
    desk_drag(desk, vec2(-1, -1), vec2(2, 1));
    assert_selected(desk, "inner");
    desk_drag(desk, vec2(-1, -1), vec2(0.5, 1));
    assert_selected(desk, "a");
    command_run(desk->document, "select-all");
    assert_selected(desk, "outer d");
}

/* The file lists only the bodies, and the pin to the background comes along all the same. */
static void test_moves_as_one(Desk *desk)
{
    desk_load(desk,
              THREE "," ROD ",{'id':'cord','type':'rod','b':'b','anchor_a':[1,1]}," GROUP("g", "'a','b'"));
    desk->modifiers = MODIFIER_CONTROL;
    desk_drag(desk, vec2(1, 0), vec2(2, -1));
    assert_point(place_of(desk, "a"), 1, -1);
    assert_point(place_of(desk, "c"), 0, 2);
    assert_point(desk_object(desk, "cord")->joint.parameters.anchor_a, 2, 0);
    command_run(desk->document, "mirror-horizontally");
    assert_point(place_of(desk, "a"), 2, -1);
    assert_point(desk_object(desk, "cord")->joint.parameters.anchor_a, 1, 0);
    for (int i = 0; i < 6; i++)
        carom_toolbox_key(desk->toolbox, TOOL_KEY_PAGE_UP, MODIFIER_ALT | MODIFIER_SHIFT);
    assert_point(vec2_sub(place_of(desk, "a"), place_of(desk, "b")), 0, 1);
    assert_near(scene_joint_span(scene_of(desk), &desk_object(desk, "cord")->joint), 1);
}

static void test_aligns_as_one(Desk *desk)
{
    desk_load(desk, THREE "," BALL("d", 3, 0) "," GROUP("g", "'a','b'"));
    run_on(desk, "g d", "align-right");
    assert_point(place_of(desk, "a"), 2, 0);
    assert_point(place_of(desk, "b"), 3, 0);
    assert_point(place_of(desk, "d"), 3, 0);
}

static void test_copies_and_deletes(Desk *desk)
{
    desk_load(desk, THREE "," ROD "," GROUP("g", "'a','b'"));
    run_on(desk, "g", "duplicate");
    assert_selected(desk, "g1");
    assert_members(desk, "g1", "a1 b1");
    g_assert_cmpstr(desk_object(desk, "rod1")->joint.a, ==, "a1");
    g_autofree char *text = clipboard_cut(desk->document);
    g_assert_cmpint(desk_count(desk), ==, 5);
    g_assert_true(clipboard_paste(desk->document, text, NULL));
    assert_selected(desk, "g1");
    command_run(desk->document, "delete");
    g_assert_cmpint(desk_count(desk), ==, 5);

    run_on(desk, "a", "duplicate");
    assert_selected(desk, "a1");
    assert_members(desk, "g", "a b a1");
    g_assert_cmpint(desk_count(desk), ==, 6);
}

static int count_drawn(Desk *desk, Renderer *renderer)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_A8, 800, 600);
    cairo_t *cr = cairo_create(image);
    Painter painter = {cr, *carom_document_get_camera(desk->document), theme_make(false, false)};
    renderer_draw(renderer, &painter, &(Frame){.simulation = carom_document_get_simulation(desk->document)},
                  &(RenderOptions){0});
    cairo_destroy(cr);
    cairo_surface_flush(image);
    int count = 0;
    for (int i = 0; i < 800 * 600; i++)
        count += cairo_image_surface_get_data(image)[i] != 0;
    cairo_surface_destroy(image);
    return count;
}

static void test_hides_and_locks(Desk *desk)
{
    desk_load(desk, THREE "," ROD "," PIN "," GROUP("inner", "'a','b'") "," GROUP("outer", "'inner','c'"));
    g_autoptr(Renderer) renderer = renderer_new();
    int whole = count_drawn(desk, renderer);
    g_assert_cmpint(whole, >, 0);
    desk_set(desk, "outer.hidden", "true", NULL);
    g_assert_cmpint(count_drawn(desk, renderer), ==, 0);
    g_assert_null(pick_object(desk->document, vec2(0, 0)).object);
    carom_document_undo(desk->document);
    g_assert_cmpint(count_drawn(desk, renderer), ==, whole);

    desk_set(desk, "inner.locked", "true", NULL);
    g_assert_null(pick_object(desk->document, vec2(0.5, 0)).object);
    g_assert_nonnull(pick_object(desk->document, vec2(0, 2)).object);
}

static void test_rings_and_overlaps(Desk *desk)
{
    desk_load(desk, THREE "," GROUP("p", "'a','b','q'") "," GROUP("q", "'b','c','p'"));
    g_assert_false(scene_folder_of(scene_of(desk), "p") && scene_folder_of(scene_of(desk), "q"));
    g_assert_cmpstr(scene_folder_of(scene_of(desk), "b")->id, ==, "p");
    desk->modifiers = MODIFIER_CONTROL;
    desk_drag(desk, vec2(1, 0), vec2(2, 0));
    assert_point(place_of(desk, "b"), 2, 0);
    assert_point(place_of(desk, "c"), 1, 2);
    run_on(desk, "q", "ungroup");
    assert_members(desk, "p", "a b c");

    desk_load(desk, THREE "," GROUP("p", "'a','b'") "," GROUP("q", "'b','c'"));
    desk_set(desk, "q.hidden", "true", NULL);
    g_assert_true(scene_hides(scene_of(desk), desk_object(desk, "b")));
    g_assert_false(scene_hides(scene_of(desk), desk_object(desk, "a")));
}

static void test_any_depth(Desk *desk)
{
    g_autoptr(GString) text = g_string_new(BALL("g0", 0, 0));
    for (int i = 1; i <= 5000; i++)
        g_string_append_printf(text, "," GROUP("g%d", "'g%d'"), i, i - 1);
    desk_load(desk, text->str);
    desk_click(desk, vec2(0, 0));
    assert_selected(desk, "g5000");
    command_run(desk->document, "delete");
    g_assert_cmpint(desk_count(desk), ==, 0);
}

static void test_totals(Desk *desk)
{
    desk_load(desk, THREE "," GROUP("g", "'a','b'") "," GROUP("all", "'g','c'"));
    desk_run(desk, 10);
    g_autoptr(GArray) numbers = measure_as_group(carom_document_get_simulation(desk->document),
                                                 (const char *[]){"g", "a", "c", NULL});
    g_autoptr(GPtrArray) values = value_list_measured(desk_object(desk, "all"));
    g_assert_cmpuint(numbers->len, ==, values->len);
    for (guint i = 0; i < values->len; i++)
        assert_near(g_array_index(numbers, double, i), desk_value(desk, value_name(values->pdata[i])));
    assert_near(g_array_index(numbers, double, 1), 6);
}

static void test_repeat_patterns(Desk *desk)
{
    desk_load(desk, BALL("a", 0, 0));
    desk_select(desk, "a");
    command_repeat(desk->document, &(Repetition){REPEAT_STAGGERED, 2, 3, 0.5});
    assert_point(place_of(desk, "a2"), 0.5, 1);
    assert_point(place_of(desk, "a5"), 1, 2);

    desk_load(desk, BALL("a", 0, 0) "," PIN "," GROUP("g", "'a'"));
    desk_select(desk, "g");
    command_repeat(desk->document,
                   &(Repetition){REPEAT_CIRCLE, .count = 4, .radius = 2, .arc = 2 * G_PI, .turns = true});
    assert_selected(desk, "g g1 g2 g3");
    assert_point(place_of(desk, "a1"), -2, -2);
    assert_near(object_start(desk_object(desk, "a1"))->angle, G_PI / 2);
    assert_point(desk_object(desk, "pin2")->joint.parameters.anchor_a, 0, -4);
    carom_document_undo(desk->document);
    desk_select(desk, "g");
    command_repeat(desk->document, &(Repetition){REPEAT_CIRCLE, .count = 3, .radius = 2, .arc = -G_PI});
    assert_point(place_of(desk, "a1"), 2, -2);
    assert_point(place_of(desk, "a2"), 0, -4);
    assert_near(object_start(desk_object(desk, "a1"))->angle, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/groups/group-and-ungroup", test_group_and_ungroup);
    desk_test_add("/groups/add-and-remove", test_add_and_remove);
    desk_test_add("/groups/clicks", test_clicks);
    desk_test_add("/groups/moves-as-one", test_moves_as_one);
    desk_test_add("/groups/aligns-as-one", test_aligns_as_one);
    desk_test_add("/groups/copies-and-deletes", test_copies_and_deletes);
    desk_test_add("/groups/hides-and-locks", test_hides_and_locks);
    desk_test_add("/groups/rings-and-overlaps", test_rings_and_overlaps);
    desk_test_add("/groups/any-depth", test_any_depth);
    desk_test_add("/groups/totals", test_totals);
    desk_test_add("/groups/repeat-patterns", test_repeat_patterns);
    return g_test_run();
}
