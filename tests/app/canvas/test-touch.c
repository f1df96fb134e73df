/* Fingers on a touch screen and on a touchpad. */
#include "devices.h"

#include "editor/tools/toolbox.h"

static const Vec2 LEFT = {300, 200}, RIGHT = {400, 200};

static const Camera *camera(Ui *ui)
{
    return carom_document_get_camera(ui->document);
}

static int count_objects(Ui *ui)
{
    return scene_count(carom_document_get_scene(ui->document));
}

/* GTK gives the middle of two fingers in whole pixels. */
static void assert_shown_at(Ui *ui, Vec2 point, Vec2 pixel)
{
    g_assert_cmpfloat(vec2_length(vec2_sub(camera_to_screen(camera(ui), point), pixel)), <, 2);
}

static void tap(Ui *ui, Vec2 pixel)
{
    finger_down(ui, 0, pixel);
    finger_up(ui, 0, pixel);
}

static void draw_box(Ui *ui)
{
    ui_key(ui, "b");
    finger_down(ui, 0, vec2(250, 150));
    finger_move(ui, 0, LEFT);
    finger_move(ui, 0, vec2(350, 250));
    finger_up(ui, 0, vec2(350, 250));
}

/* Twice as far apart, and moved down. Then one finger wanders on alone. */
static void pinch(Ui *ui)
{
    Vec2 left = camera_to_world(camera(ui), LEFT), right = camera_to_world(camera(ui), RIGHT);
    finger_down(ui, 1, RIGHT);
    finger_move(ui, 0, vec2(250, 260));
    finger_move(ui, 1, vec2(450, 260));
    finger_up(ui, 1, vec2(450, 260));
    finger_move(ui, 0, vec2(200, 300));
    finger_up(ui, 0, vec2(200, 300));
    assert_shown_at(ui, left, vec2(250, 260));
    assert_shown_at(ui, right, vec2(450, 260));
}

static void test_one_finger_is_the_tool(Ui *ui)
{
    draw_box(ui);
    g_assert_cmpint(count_objects(ui), ==, 1);
    Vec2 center = camera_to_screen(camera(ui), vec2(ui_number(ui, "box1.x"), ui_number(ui, "box1.y")));
    g_assert_cmpfloat(vec2_length(vec2_sub(center, LEFT)), <, 10);

    ui_key(ui, "Escape");
    tap(ui, vec2(500, 100));
    g_assert_cmpint(carom_document_count_selected(ui->document), ==, 0);
    tap(ui, LEFT);
    g_assert_true(carom_document_is_selected(ui->document, "box1"));
}

static void test_pinch_drives_no_tool(Ui *ui)
{
    draw_box(ui);
    Camera start = *camera(ui);
    for (ToolId tool = 0; tool < TOOL_COUNT; tool++) {
        CaromToolbox *toolbox = carom_document_get_toolbox(ui->document);
        carom_toolbox_set_tool(toolbox, tool);
        carom_document_select(ui->document, NULL);
        carom_document_set_camera(ui->document, &start);
        ui_settle(ui);
        g_autofree char *last_edit = g_strdup(carom_document_get_undo_name(ui->document));
        finger_down(ui, 0, LEFT);
        pinch(ui);
        g_assert_cmpstr(carom_document_get_undo_name(ui->document), ==, last_edit);
        g_assert_cmpint(carom_document_count_selected(ui->document), ==, 0);
        g_assert_cmpint(count_objects(ui), ==, 1);
        g_assert_false(carom_toolbox_is_busy(toolbox));
    }
}

static void test_second_finger_cancels_a_drag(Ui *ui)
{
    ui_key(ui, "b");
    finger_down(ui, 0, vec2(200, 100));
    finger_move(ui, 0, LEFT);
    g_assert_true(carom_toolbox_is_busy(carom_document_get_toolbox(ui->document)));
    pinch(ui);
    g_assert_cmpint(count_objects(ui), ==, 0);
    draw_box(ui);
    g_assert_cmpint(count_objects(ui), ==, 1);
}

static void test_long_press_opens_the_menu(Ui *ui)
{
    draw_box(ui);
    carom_document_select(ui->document, NULL);
    ui_key(ui, "b");
    g_object_set(gtk_settings_get_default(), "gtk-long-press-time", 100, NULL);
    finger_down(ui, 0, LEFT);
    ui_find(ui, "Duplicate");
    g_object_set(gtk_settings_get_default(), "gtk-long-press-time", G_MAXINT, NULL);
    finger_up(ui, 0, LEFT);
    ui_screenshot(ui, "long-press");
    g_assert_true(carom_document_is_selected(ui->document, "box1"));
    g_assert_cmpint(count_objects(ui), ==, 1);
    ui_click(ui, "Duplicate");
    g_assert_cmpint(count_objects(ui), ==, 2);
}

static void test_touchpad_pans_and_wheel_zooms(Ui *ui)
{
    Vec2 left = camera_to_world(camera(ui), LEFT), right = camera_to_world(camera(ui), RIGHT);
    ui_move_to(ui, left);
    scroll_smoothly(ui, SCROLLER_TOUCHPAD, LEFT, vec2(0.5, -1), 0);
    assert_shown_at(ui, left, vec2_add(LEFT, vec2(-15, 30)));
    assert_shown_at(ui, right, vec2_add(RIGHT, vec2(-15, 30)));

    double scale = camera(ui)->scale;
    scroll_smoothly(ui, SCROLLER_TOUCHPAD, LEFT, vec2(0, -1), GDK_CONTROL_MASK);
    g_assert_cmpfloat_with_epsilon(camera(ui)->scale / scale, 1.15, 1e-9);
    scroll_smoothly(ui, SCROLLER_FINE_WHEEL, LEFT, vec2(0, -0.5), 0);
    g_assert_cmpfloat_with_epsilon(camera(ui)->scale / scale, pow(1.15, 1.5), 1e-9);
    ui_scroll(ui, -1);
    g_assert_cmpfloat_with_epsilon(camera(ui)->scale / scale, pow(1.15, 2.5), 1e-9);
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    /* Whether a press is long is chosen by the test, and not left to the machine's speed. */
    g_object_set(gtk_settings_get_default(), "gtk-long-press-time", G_MAXINT, NULL);
    ui_test_add("/touch/one-finger-is-the-tool", test_one_finger_is_the_tool);
    ui_test_add("/touch/pinch-drives-no-tool", test_pinch_drives_no_tool);
    ui_test_add("/touch/second-finger-cancels-a-drag", test_second_finger_cancels_a_drag);
    ui_test_add("/touch/long-press-opens-the-menu", test_long_press_opens_the_menu);
    ui_test_add("/touch/touchpad-pans-and-wheel-zooms", test_touchpad_pans_and_wheel_zooms);
    return ui_run();
}
