/* Drawing, editing and transforming a body's path. */
#include "desk.h"
#include "editor/operations/arrange.h"
#include "editor/operations/courses.h"

static void assert_path(Desk *desk, const Vec2 *wanted, guint count)
{
    const Simulation *frame = carom_document_get_simulation(desk->document);
    g_autoptr(GArray) path = course_dup_shown(frame, scene_find(simulation_scene(frame), "lift"));
    g_assert_cmpuint(path->len, ==, count);
    for (guint i = 0; i < count; i++)
        assert_point(g_array_index(path, Vec2, i), wanted[i].x, wanted[i].y);
}

static void begin(Desk *desk)
{
    desk_load(desk, "{'id': 'lift', 'type': 'body', 'position': [1, 1], 'shapes': [{'type': 'circle', "
                    "'radius': 0.3, 'surface_speed': 2}]}");
    desk_select(desk, "lift");
    command_run(desk->document, "draw-path");
}

static void click_out(Desk *desk)
{
    begin(desk);
    desk_click(desk, vec2(3, 1));
    desk_click(desk, vec2(3, 2));
    g_assert_cmpint(desk_paint(desk), >, 0);
    carom_toolbox_key(desk->toolbox, TOOL_KEY_ENTER, 0);
}

static void test_clicked_out(Desk *desk)
{
    click_out(desk);
    g_assert_cmpint(carom_toolbox_get_tool(desk->toolbox), ==, TOOL_SELECT);
    g_assert_cmpint(desk_count(desk), ==, 1);
    desk_run(desk, 150);
    assert_near(desk_value(desk, "lift.x"), 3);
    assert_near(desk_value(desk, "lift.y"), 1.5);
    assert_path(desk, (Vec2[]){{1, 1}, {3, 1}, {3, 2}}, 3);

    desk_seek(desk, 0);
    carom_document_undo(desk->document);
    g_assert_null(desk_object(desk, "lift")->body.course.points);
    desk_draw(desk, TOOL_SURFACE, vec2(-3, -1), vec2(3, -1));
    g_assert_cmpint(desk_count(desk), ==, 2);
}

static void test_sketched_loop(Desk *desk)
{
    begin(desk);
    desk_drag_through(desk, (Vec2[]){{1.1, 1}, {3, 1}, {3, 3}, {1, 3}, {1, 1.02}}, 5);
    assert_path(desk, (Vec2[]){{1, 1}, {3, 1}, {3, 3}, {1, 3}}, 4);
    g_assert_cmpint(desk_object(desk, "lift")->body.course.mode, ==, COURSE_LOOP);
}

static void test_points_are_edited(Desk *desk)
{
    click_out(desk);
    command_run(desk->document, "edit-vertices");
    desk_drag(desk, vec2(2, 1), vec2(2, 0));
    desk_drag(desk, vec2(1, 1), vec2(0, 1));
    assert_path(desk, (Vec2[]){{0, 1}, {2, 0}, {3, 1}, {3, 2}}, 4);
    desk_double_click(desk, vec2(3, 1));
    assert_path(desk, (Vec2[]){{0, 1}, {2, 0}, {3, 2}}, 3);

    desk_run(desk, 60);
    desk_drag(desk, vec2(3, 2), vec2(4, 2));
    assert_path(desk, (Vec2[]){{0, 1}, {2, 0}, {4, 2}}, 3);
}

static void test_it_goes_with_its_body(Desk *desk)
{
    click_out(desk);
    command_run(desk->document, "mirror-horizontally");
    assert_path(desk, (Vec2[]){{1, 1}, {-1, 1}, {-1, 2}}, 3);
    assert_near(desk_value(desk, "lift.surface_speed"), -2);
    desk_drag(desk, vec2(1.1, 1.1), vec2(1.1, 3.1));
    assert_path(desk, (Vec2[]){{1, 3}, {-1, 3}, {-1, 4}}, 3);

    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    Transform larger = {pose_make(vec2(1, 3), 0), {2, 2}, G_PI_2};
    arrange_transform(desk->document, draft, &larger);
    g_assert_true(carom_document_commit(desk->document, draft, "Resize", NULL, NULL));
    assert_path(desk, (Vec2[]){{1, 3}, {1, -1}, {-1, -1}}, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/path-drawing/clicked-out", test_clicked_out);
    desk_test_add("/path-drawing/sketched-loop", test_sketched_loop);
    desk_test_add("/path-drawing/points-are-edited", test_points_are_edited);
    desk_test_add("/path-drawing/it-goes-with-its-body", test_it_goes_with_its_body);
    return g_test_run();
}
