/* Building, copying and retuning jointed machines with real pointer and key events. */
#include "harness.h"

#define CUBE "'type': 'body', 'shapes': [{'type': 'box', 'size': [1, 1]}]"
#define PLANK "'type': 'body', 'shapes': [{'type': 'box', 'size': [2, 0.4]}]"
#define DISC "'type': 'body', 'shapes': [{'type': 'circle', 'radius': 0.35}]"

static void shift_click_at(Ui *ui, Vec2 point)
{
    ui_key_down(ui, "Shift_L");
    ui_click_at(ui, point);
    ui_key_up(ui, "Shift_L");
}

static void test_car(Ui *ui)
{
    ui_open_objects(ui, 1,
                    "{'id': 'car', 'position': [-2, 0], " PLANK "},"
                    "{'id': 'rear', 'position': [-2.7, -1], " DISC "},"
                    "{'id': 'front', 'position': [-1.3, -1], " DISC "},"
                    "{'id': 'crate', 'position': [-4, 2], " CUBE "}");
    ui_key(ui, "j");
    ui_click(ui, "Wheel");
    ui_drag(ui, vec2(-2.7, -1), vec2(-2.7, 0));
    ui_move_to(ui, vec2(-1.3, -1));
    ui_press(ui, GDK_BUTTON_PRIMARY);
    ui_move_to(ui, vec2(-1.3, -0.5));
    ui_move_to(ui, vec2(-1.3, 0));
    ui_screenshot(ui, "machines-wheel");
    ui_release(ui, GDK_BUTTON_PRIMARY);
    g_assert_cmpstr(ui_object(ui, "wheel2")->joint.a, ==, "car");
    ui_click(ui, "Controls");
    ui_click(ui, "Drive with Keys");

    ui_click(ui, "Select");
    ui_double_click_at(ui, vec2(-1.8, 0.1));
    g_assert_true(carom_document_is_selected(ui->document, "drive-right"));
    ui_click(ui, "Edit");
    ui_choose(ui, "Mirror and Stack", "Mirror Left to Right");
    g_assert_cmpfloat(ui_number(ui, "drive-right.motor_speed"), >, 0);

    shift_click_at(ui, vec2(-4, 2));
    ui_click(ui, "Edit");
    ui_choose(ui, "Align", "Align Left");
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "rear.x") - ui_number(ui, "front.x"), 1.4, 1e-9);
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "front.x"), -4.15, 1e-9);

    ui_choose(ui, "Edit", "Repeat…");
    ui_click(ui, "Repeat");
    UI_WAIT(ui, carom_document_count_selected(ui->document) == 5 * 8);
    ui_screenshot(ui, "machines-repeated");

    ui_click_at(ui, vec2(0, -2.5));
    ui_click_at(ui, vec2(-3.3, 0.1));
    shift_click_at(ui, vec2(-4.15, -1.2));
    ui_key(ui, "<Control>g");
    UI_WAIT(ui, ui_shows_text(ui, "This also removed “wheel2”"));
    ui_screenshot(ui, "machines-glued");
}

static void test_typed_values(Ui *ui)
{
    ui_open_objects(ui, 1,
                    "{'id': 'a', 'position': [-3, -1], 'angle': 0.3, " CUBE "},"
                    "{'id': 'b', 'position': [-1, -1], " CUBE "},"
                    "{'id': 'cord', 'type': 'pulley', 'a': 'a', 'b': 'b', 'ground_a': [-3, 1], "
                    "'ground_b': [-1, 1]},"
                    "{'id': 'skin', 'type': 'image', 'position': [2, 2]},"
                    "{'id': 'lift', 'position': [3, -1], " CUBE "},"
                    "{'id': 'rail', 'type': 'slider', 'b': 'lift', 'anchor_a': [3, -1]},"
                    "{'id': 'go', 'type': 'drive', 'key': 'Right', 'targets': ['rail']}");
    ui_click_at(ui, vec2(-2, 1));
    ui_enter(ui, "First pulley y", "2");
    g_assert_cmpfloat_with_epsilon(ui_object(ui, "cord")->joint.parameters.length.value, 5, 1e-9);

    carom_document_select_one(ui->document, "skin");
    ui_choose(ui, "Choose Follows", "a");
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "skin.angle"), -0.3, 1e-9);

    carom_document_select_one(ui->document, "go");
    ui_enter(ui, "Motor speed", "36 km/h");
    ui_enter(ui, "Motor force", "2 kN");
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "go.motor_speed"), 10, 1e-9);
    ui_screenshot(ui, "machines-typed");
}

static void test_pair_moves_together_once_not_inspected(Ui *ui)
{
    ui_open_objects(ui, 1, "{'id': 'a', " CUBE "}, {'id': 'b', 'position': [3, 0], " CUBE "}");
    ui_click_at(ui, vec2(0, 0));
    shift_click_at(ui, vec2(3, 0));
    ui_key(ui, "<Alt>5");
    ui_find(ui, "The boxes are apart");
    ui_drag(ui, vec2(3.2, 0.2), vec2(0.9, 0.4));
    ui_find(ui, "They overlap");
    ui_screenshot(ui, "machines-inspected");
    ui_key(ui, "<Alt>1");
    ui_drag(ui, vec2(-0.2, -0.2), vec2(-0.2, 1.8));
    g_assert_cmpfloat(ui_number(ui, "b.y"), >, 1.5);
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/machines/car", test_car);
    ui_test_add("/machines/typed-values", test_typed_values);
    ui_test_add("/machines/pair-moves-together-once-not-inspected",
                test_pair_moves_together_once_not_inspected);
    return ui_run();
}
