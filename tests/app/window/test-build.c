/* Five scenes built from nothing with real pointer and key events, saved, reopened and run. */
#include "harness.h"

#include "editor/document/objects.h"

static void run_to(Ui *ui, int step)
{
    timeline_seek(carom_document_get_timeline(ui->document), step);
}

static int step_of(Ui *ui)
{
    return timeline_position(carom_document_get_timeline(ui->document));
}

static void begin(Ui *ui)
{
    ui_look_at(ui, vec2(-5, -3), vec2(5, 3));
    ui_move_to(ui, vec2(0, 0));
    ui->actions = 0;
}

static void test_pendulum(Ui *ui)
{
    begin(ui);
    ui_key(ui, "c");
    ui_drag(ui, vec2(0.5, -1), vec2(0.8, -1));
    ui_key(ui, "j");
    ui_drag(ui, vec2(0.5, -1), vec2(0, 2));
    g_assert_cmpint(ui->actions, <=, 5);
    ui_screenshot(ui, "build-pendulum");

    ui_save_and_reopen(ui, "pendulum.carom");
    double pivot = ui_number(ui, "rod1.anchor_a.x"), swing = ui_number(ui, "circle1.x") - pivot;
    double period = 2 * G_PI * sqrt(ui_number(ui, "rod1.length") / 9.81);
    run_to(ui, (int)round(60 * period / 2));
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "circle1.x"), pivot - swing, 0.005);
    run_to(ui, (int)round(60 * period * 3 / 4));
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "circle1.x"), pivot, 0.02);
}

static void test_incline(Ui *ui)
{
    begin(ui);
    ui_key(ui, "s");
    ui_drag(ui, vec2(-4, 2), vec2(4, -2.6));
    ui_key(ui, "b");
    ui_drag(ui, vec2(1, 1), vec2(2, 1.6));
    ui_key(ui, "v");
    ui_drag(ui, vec2(1.5, 1.3), vec2(-2.5, 1.4));
    g_assert_cmpint(ui->actions, <=, 7);
    ui_screenshot(ui, "build-incline");

    ui_save_and_reopen(ui, "incline.carom");
    double slope = -ui_number(ui, "box1.angle");
    g_assert_cmpfloat_with_epsilon(slope, atan(4.6 / 8), 0.01);
    run_to(ui, 60);
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "box1.speed"), 9.81 * (sin(slope) - 0.4 * cos(slope)), 0.02);
}

static void test_car(Ui *ui)
{
    begin(ui);
    ui_key(ui, "s");
    ui_drag_through(ui, (Vec2[]){{-4.9, -2}, {-2, -2}, {-0.5, -1.7}, {1, -2}, {2.5, -1.7}, {4.9, -2}}, 6);
    ui_key(ui, "b");
    ui_drag(ui, vec2(-4.4, -1.6), vec2(-2.6, -1.2));
    ui_key(ui, "c");
    ui_drag(ui, vec2(-4.1, -1.55), vec2(-4.1, -1.9));
    ui_drag(ui, vec2(-2.9, -1.55), vec2(-2.9, -1.9));
    ui_key(ui, "j");
    ui_click_at(ui, vec2(-4.1, -1.52));
    ui_click_at(ui, vec2(-2.9, -1.52));
    ui_click(ui, "Controls");
    ui_click(ui, "Drive with Keys");
    g_assert_cmpint(ui->actions, <=, 16);
    ui_screenshot(ui, "build-car");

    ui_save_and_reopen(ui, "car.carom");
    ui_key(ui, "p");
    ui_key_down(ui, "Right");
    UI_WAIT(ui, ui_number(ui, "box1.x") > 1);
    ui_key(ui, "p");
    ui_key_up(ui, "Right");
    g_assert_cmpfloat(fabs(ui_number(ui, "box1.angle")), <, 0.5);
}

static double height_of_selection(Ui *ui)
{
    return aabb_size(bounds_of(carom_document_get_simulation(ui->document),
                               carom_document_get_selection(ui->document)))
        .y;
}

static void test_soft_body(Ui *ui)
{
    begin(ui);
    ui_key(ui, "s");
    ui_drag(ui, vec2(-4, -2), vec2(4, -2));
    ui_key(ui, "b");
    ui_drag(ui, vec2(-1.5, -1.95), vec2(1.5, -0.5));
    ui_click(ui, "Constraints");
    ui_click(ui, "Make Soft Body");
    ui_key(ui, "p");
    UI_WAIT(ui, step_of(ui) > 30);
    double stiff = height_of_selection(ui);
    ui_enter(ui, "Stiffness", "0,02");
    g_assert_true(carom_clock_get_playing(carom_document_get_clock(ui->document)));
    UI_WAIT(ui, height_of_selection(ui) < 0.9 * stiff);
    ui_screenshot(ui, "build-soft-body");

    ui_save_and_reopen(ui, "jelly.carom");
    g_assert_cmpfloat(ui_number(ui, "link7.stiffness"), ==, 0.02);
    run_to(ui, 60);
    g_assert_cmpfloat(ui_number(ui, "particle1.y"), >, -2.1);
}

static void test_wind(Ui *ui)
{
    begin(ui);
    ui_key(ui, "c");
    ui_drag(ui, vec2(0, 2.4), vec2(0.3, 2.4));
    ui_key(ui, "a");
    ui_drag(ui, vec2(-2, 1), vec2(3, -2));
    ui_screenshot(ui, "build-wind");

    ui_save_and_reopen(ui, "wind.carom");
    double x = ui_number(ui, "circle1.x");
    run_to(ui, 20);
    g_assert_cmpfloat(ui_number(ui, "circle1.x"), ==, x);
    run_to(ui, 90);
    g_assert_cmpfloat(ui_number(ui, "circle1.x"), >, x + 1);
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/build/pendulum", test_pendulum);
    ui_test_add("/build/incline", test_incline);
    ui_test_add("/build/car", test_car);
    ui_test_add("/build/soft-body", test_soft_body);
    ui_test_add("/build/wind", test_wind);
    return ui_run();
}
