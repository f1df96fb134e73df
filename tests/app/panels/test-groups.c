/* Groups, parts, Fill and Repeat, by mouse and keys in the real window. */
#include "harness.h"

#include "editor/commands/parts.h"

#define BALL(id, x) \
    "{'id':'" id "','type':'body','position':[" #x ",1],'mass':2,'shapes':[{'type':'circle','radius':0.3}]}"
#define SCENE(objects) "{'format':'carom-scene','version':2,'objects':[" objects "]}"

static const Object *find(Ui *ui, const char *id)
{
    return scene_find(carom_document_get_scene(ui->document), id);
}

static void assert_selected(Ui *ui, const char *id)
{
    g_assert_cmpint(carom_document_count_selected(ui->document), ==, 1);
    g_assert_cmpstr(carom_document_get_selection(ui->document)[0], ==, id);
}

static void test_folders(Ui *ui)
{
    ui_open_text(ui, SCENE(BALL("left", -1) "," BALL("right", 1) "," BALL("far", 3)));
    ui_look_at(ui, vec2(-4, -2), vec2(4, 4));
    ui_drag(ui, vec2(-2, 0), vec2(2, 2));
    UI_WAIT(ui, ui_lookup(ui, "Bodies"));
    g_assert_null(ui_lookup(ui, "Plot Mass"));
    ui_screenshot(ui, "totals");
    ui_key(ui, "<Control>k");
    assert_selected(ui, "group1");
    ui_find(ui, "Plot Mass");
    g_assert_null(ui_lookup(ui, "left"));
    ui_click(ui, "Unfold group1");
    ui_screenshot(ui, "folder");
    ui_click(ui, "right");
    assert_selected(ui, "right");

    ui_key(ui, "Left");
    assert_selected(ui, "group1");
    ui_key(ui, "Left");
    g_assert_null(ui_lookup(ui, "left"));
    ui_key(ui, "Right");
    ui_key(ui, "Down");
    assert_selected(ui, "left");

    ui_click(ui, "Fold group1");
    ui_click_at(ui, vec2(3, 1));
    ui_click_at(ui, vec2(1, 1));
    assert_selected(ui, "group1");
    ui_double_click_at(ui, vec2(-1, 1));
    assert_selected(ui, "left");
    ui_find(ui, "Fold group1");

    carom_document_select_one(ui->document, "group1");
    ui_key(ui, "<Control><Shift>k");
    g_assert_null(find(ui, "group1"));
}

static void test_parts(Ui *ui)
{
    ui_look_at(ui, vec2(-7, -3), vec2(7, 6));
    for (int i = 0; i < 2; i++) {
        ui_key(ui, "<Control>l");
        ui_click(ui, "Car");
        UI_WAIT(ui, !ui_lookup(ui, "Seesaw"));
    }
    assert_selected(ui, "car1");
    ui_click(ui, "Edit");
    ui_screenshot(ui, "edit-menu");
    ui_click(ui, "Groups and Parts");
    ui_click(ui, "Save as Part…");
    ui_find(ui, "Name of the Part");
    ui_screenshot(ui, "save-part");
    ui_enter(ui, "Name of the Part", "Taxi");
    UI_WAIT(ui, g_str_equal(find(ui, "car1")->group.part, "Taxi"));

    g_autofree char *taxi = part_dup_user_path("Taxi", NULL), *bad = part_dup_user_path("Torn", NULL);
    g_assert_true(g_file_set_contents(bad, "{\"format\":", -1, NULL));
    ui_key(ui, "<Control>l");
    ui_find(ui, "Cannot be read");
    ui_screenshot(ui, "library");
    ui_click(ui, "Torn");
    UI_WAIT(ui, ui_shows_text(ui, "Torn.carom:1"));
    ui_key(ui, "Escape");
    ui_click(ui, "Delete Taxi");
    ui_click(ui, "Delete");
    g_assert_false(g_file_test(taxi, G_FILE_TEST_EXISTS));
    ui_click(ui, "Seesaw");
    assert_selected(ui, "seesaw");
    ui_screenshot(ui, "instances");
}

static void test_fill(Ui *ui)
{
    ui_look_at(ui, vec2(-5, -3), vec2(5, 4));
    ui_click(ui, "Box");
    ui_drag(ui, vec2(-2, -1), vec2(3, 2));
    ui_click(ui, "Circle");
    ui_drag(ui, vec2(-3, 0), vec2(-2.85, 0));
    ui_key(ui, "<Control>a");
    ui_choose(ui, "Edit", "Fill…");
    ui_find(ui, "Seed");
    ui_screenshot(ui, "fill");
    ui_type(ui, "30");
    ui_key(ui, "Return");
    UI_WAIT(ui, find(ui, "group1"));
    g_assert_cmpfloat(ui_number(ui, "group1.count"), ==, 30);
    g_assert_true(object_is_static_body(find(ui, "box1")));
    ui_screenshot(ui, "filled");
}

static void test_repeat_in_a_circle(Ui *ui)
{
    ui_open_text(ui, SCENE(BALL("ball", 0)));
    ui_key(ui, "<Control>a");
    ui_choose(ui, "Edit", "Repeat…");
    ui_choose(ui, "Pattern", "Circle");
    g_assert_null(ui_lookup(ui, "Columns"));
    ui_screenshot(ui, "repeat");
    ui_enter(ui, "Number", "4");
    UI_WAIT(ui, find(ui, "ball3"));
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "ball2.y"), -3, 1e-9);
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/groups/folders", test_folders);
    ui_test_add("/groups/parts", test_parts);
    ui_test_add("/groups/fill", test_fill);
    ui_test_add("/groups/repeat-in-a-circle", test_repeat_in_a_circle);
    return ui_run();
}
