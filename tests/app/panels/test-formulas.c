/* Formulas and variables in the window, by pointer and keys. */
#include "harness.h"

static void open_sample(Ui *ui)
{
    ui_open_text(
        ui,
        "{'format': 'carom-scene', 'version': 2, 'world': {'gravity': [0, 0]}, 'objects': ["
        "{'id': 'ball', 'type': 'body', 'position': [0, 3], 'shapes': [{'type': 'circle', 'radius': 0.5}]},"
        "{'id': 'left cart', 'type': 'body', 'position': [-2, 1], 'velocity': [1, 0],"
        " 'shapes': [{'type': 'box', 'size': [1, 0.5]}]},"
        "{'id': 'push', 'type': 'thruster', 'targets': ['ball'], 'force': 0, 'direction': [1, 0]},"
        "{'id': 'watch', 'type': 'rule', 'do': []}]}");
}

static const Object *stored(Ui *ui, const char *id)
{
    return scene_find(carom_document_get_scene(ui->document), id);
}

static GtkEditable *field(Ui *ui, const char *name)
{
    return GTK_EDITABLE(ui_find_of_type(ui, name, GTK_TYPE_ENTRY));
}

static const char *field_text(Ui *ui, const char *name)
{
    return gtk_editable_get_text(field(ui, name));
}

static void select_one(Ui *ui, const char *id)
{
    carom_document_select_one(ui->document, id);
    ui_settle(ui);
}

static void test_completion(Ui *ui)
{
    open_sample(ui);
    select_one(ui, "watch");
    ui_click_widget(ui, GTK_WIDGET(field(ui, "When")), vec2(0.5, 0.5));
    ui_type(ui, "le");
    ui_key(ui, "Tab");
    ui_type(ui, "v");
    ui_screenshot(ui, "formulas-completion");
    ui_key(ui, "Down");
    ui_key(ui, "Down");
    ui_key(ui, "Return");
    g_assert_cmpstr(field_text(ui, "When"), ==, "'left cart'.vy");
    ui_type(ui, " > ball.spe");
    ui_click(ui, "ball.speed");
    g_assert_false(ui_shows_text(ui, "Did you mean"));
    ui_key(ui, "Return");
    g_assert_cmpstr(stored(ui, "watch")->rule.when, ==, "'left cart'.vy > ball.speed");

    ui_enter(ui, "When", "time > bal.y + 1");
    ui_screenshot(ui, "formulas-mistake");
    g_assert_true(ui_shows_text(ui, "“ball”"));
    g_assert_cmpstr(field_text(ui, "When"), ==, "time > bal.y + 1");
    g_assert_cmpint(gtk_editable_get_position(field(ui, "When")), ==, strlen("time > "));
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/formulas/completion", test_completion);
    return ui_run();
}
