/* Air, belts, paths, layer names and custom data, by pointer and keys. */
#include "harness.h"

static void open_sample(Ui *ui)
{
    ui_open_text(
        ui, "{'format': 'carom-scene', 'version': 1, 'objects': ["
            "{'id': 'belt', 'type': 'body', 'motion': 'static', 'position': [0, -0.25], 'shapes': [{'type': "
            "'capsule', 'length': 8, 'radius': 0.25}]},"
            "{'id': 'lift', 'type': 'body', 'position': [-3, 2], 'shapes': [{'type': 'box', 'size': [1.5, "
            "0.2]}]},"
            "{'id': 'crate', 'type': 'body', 'position': [0, 0.25], 'custom': {'loot': {'gold': [1, 2]}},"
            " 'shapes': [{'type': 'box', 'size': [0.5, 0.5]}]}]}");
    ui_look_at(ui, vec2(-5, -1), vec2(5, 5));
}

static const Object *stored(Ui *ui, const char *id)
{
    return scene_find(carom_document_get_scene(ui->document), id);
}

static const char *field_text(Ui *ui, const char *name)
{
    return gtk_editable_get_text(GTK_EDITABLE(ui_find_of_type(ui, name, GTK_TYPE_ENTRY)));
}

static void test_air_belt_and_path(Ui *ui)
{
    open_sample(ui);
    ui_click(ui, "Air");
    ui_enter(ui, "Quadratic drag", "0,01");
    g_assert_cmpfloat(ui_number(ui, "world.quadratic_drag"), ==, 0.01);
    ui_screenshot(ui, "air-world");
    ui_click_at(ui, vec2(2, -0.25));
    ui_enter(ui, "Surface speed", "1.5");

    ui_click_at(ui, vec2(-3.4, 2));
    g_assert_null(ui_lookup(ui, "Path speed"));
    ui_right_click_at(ui, vec2(-3.4, 2));
    ui_click(ui, "Add");
    ui_click(ui, "Draw Path");
    ui_click_at(ui, vec2(0, 2));
    ui_move_to(ui, vec2(2, 4));
    ui_screenshot(ui, "air-drawing");
    ui_click_at(ui, vec2(2, 4));
    ui_key(ui, "Return");
    ui_enter(ui, "Path speed", "4");
    ui_choose(ui, "Repeat", "Once");
    ui_screenshot(ui, "air-path");
    ui_click(ui, "Play");
    UI_WAIT(ui, ui_number(ui, "lift.y") > 3.9 && ui_number(ui, "crate.vx") > 1.49);
}

static void test_layer_names(Ui *ui)
{
    open_sample(ui);
    ui_click_at(ui, vec2(0.1, 0.35));
    ui_click_widget(ui, ui_find_of_type(ui, "Collision", GTK_TYPE_EXPANDER), vec2(0.1, 0.5));
    ui_click(ui, "Choose Category");
    ui_enter(ui, "Name of Layer 2", "cargo");
    ui_click_widget(ui, ui_find_of_type(ui, "2", GTK_TYPE_CHECK_BUTTON), vec2(0.3, 0.5));
    ui_screenshot(ui, "air-layers");
    ui_key(ui, "Escape");
    UI_WAIT(ui, g_str_equal(field_text(ui, "Category"), "1, cargo"));
    ui_enter(ui, "Mask", "cargo, 5");
    g_assert_cmpuint(stored(ui, "crate")->body.shapes[0].filter.mask, ==, 0x12);
    ui_save_and_reopen(ui, "named.carom");
    g_assert_cmpstr(stored(ui, WORLD_ID)->layer_names[1], ==, "cargo");
}

static void test_custom_data(Ui *ui)
{
    open_sample(ui);
    ui_click_at(ui, vec2(0.1, 0.35));
    ui_click(ui, "Custom");
    ui_click(ui, "Custom Key 2");
    ui_type(ui, "health");
    ui_key(ui, "Tab");
    ui_type(ui, "30");
    ui_key(ui, "Return");
    g_assert_cmpstr(stored(ui, "crate")->custom, ==, "{\"loot\": {\"gold\": [1, 2]}, \"health\": 30}");
    ui_enter(ui, "Custom Key 3", "loot");
    g_assert_true(ui_shows_text(ui, "listed twice"));
    ui_screenshot(ui, "air-custom");
    ui_key(ui, "Escape");
    ui_click(ui, "Remove Custom Key 1");
    g_assert_cmpstr(stored(ui, "crate")->custom, ==, "{\"health\": 30}");
    UI_WAIT(ui, g_str_equal(field_text(ui, "Custom Value 1"), "30"));
    ui_key(ui, "<Control>z");
    UI_WAIT(ui, g_str_equal(field_text(ui, "Custom Key 1"), "loot"));
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/air/air-belt-and-path", test_air_belt_and_path);
    ui_test_add("/air/layer-names", test_layer_names);
    ui_test_add("/air/custom-data", test_custom_data);
    return ui_run();
}
