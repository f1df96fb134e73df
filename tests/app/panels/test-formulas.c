/* Formulas and variables in the window, by pointer and keys. */
#include "harness.h"
#include "scene/path.h"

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
    ui_click_widget(ui, GTK_WIDGET(field(ui, "Condition")), vec2(0.5, 0.5));
    ui_type(ui, "le");
    ui_key(ui, "Tab");
    ui_type(ui, "v");
    ui_screenshot(ui, "formulas-completion");
    ui_key(ui, "Down");
    ui_key(ui, "Down");
    GtkAccessible *entry = GTK_ACCESSIBLE(field(ui, "Condition"));
    g_assert_true(gtk_test_accessible_has_relation(entry, GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT));
    gtk_test_accessible_assert_property(entry, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                        "'left cart'.vy, Velocity y (m/s)");
    ui_key(ui, "Return");
    g_assert_false(gtk_test_accessible_has_relation(entry, GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT));
    g_assert_cmpstr(field_text(ui, "Condition"), ==, "'left cart'.vy");
    ui_type(ui, " > ball.spe");
    ui_click(ui, "ball.speed");
    g_assert_false(ui_shows_text(ui, "Did you mean"));
    ui_key(ui, "Return");
    g_assert_cmpstr(stored(ui, "watch")->rule.when, ==, "'left cart'.vy > ball.speed");

    ui_enter(ui, "Condition", "time > bal.y + 1");
    ui_screenshot(ui, "formulas-mistake");
    g_assert_true(ui_shows_text(ui, "“ball”"));
    g_assert_cmpstr(field_text(ui, "Condition"), ==, "time > bal.y + 1");
    g_assert_cmpint(gtk_editable_get_position(field(ui, "Condition")), ==, strlen("time > "));
}

static const char *formula_of(Ui *ui, const char *name)
{
    Path path;
    g_assert_true(path_resolve(carom_document_get_scene(ui->document), name, &path, NULL));
    return path_formula(&path);
}

static void step(Ui *ui, int steps)
{
    Timeline *timeline = carom_document_get_timeline(ui->document);
    int target = timeline_position(timeline) + steps;
    carom_clock_step(carom_document_get_clock(ui->document), steps);
    UI_WAIT(ui, timeline_position(timeline) == target);
}

static void test_number_fields(Ui *ui)
{
    open_sample(ui);
    select_one(ui, "push");
    ui_enter(ui, "Force", "=2*time + 1");
    g_assert_cmpstr(formula_of(ui, "push.force"), ==, "2*time + 1");
    step(ui, 60);
    UI_WAIT(ui, g_str_equal(field_text(ui, "Force"), "3"));
    ui_screenshot(ui, "formulas-field");

    ui_enter(ui, "Formula for Force", "=sin(time");
    GtkWidget *row =
        gtk_widget_get_ancestor(GTK_WIDGET(field(ui, "Force")), g_type_from_name("CaromPropertyRow"));
    g_autoptr(GObject) tooltip = g_object_new(GTK_TYPE_TOOLTIP, NULL);
    gboolean covers = TRUE;
    g_signal_emit_by_name(row, "query-tooltip", 0, 0, FALSE, tooltip, &covers);
    g_assert_false(covers);
    g_assert_true(ui_shows_text(ui, "is missing"));
    g_assert_cmpstr(field_text(ui, "Formula for Force"), ==, "=sin(time");
    ui_key(ui, "Escape");
    ui_enter(ui, "Force", "5");
    g_assert_null(formula_of(ui, "push.force"));
    g_assert_true(ui_shows_text(ui, "push.force no longer follows a formula"));
    g_assert_null(ui_lookup(ui, "Formula for Force"));
    ui_key(ui, "<Control>z");
    UI_WAIT(ui, g_str_equal(field_text(ui, "Formula for Force"), "=2*time + 1"));

    select_one(ui, NULL);
    ui_enter(ui, "Gravity y", "=-time");
    step(ui, 60);
    UI_WAIT(ui, g_str_equal(field_text(ui, "Gravity y"), "-2"));
}

static void test_variables(Ui *ui)
{
    open_sample(ui);
    ui_click(ui, "Variables");
    ui_click(ui, "Add Variable");
    ui_type(ui, "k");
    ui_key(ui, "Tab");
    ui_type(ui, "0.25");
    ui_key(ui, "Return");
    g_assert_cmpfloat(ui_number(ui, "k.value"), ==, 0.25);
    select_one(ui, "ball");
    ui_enter(ui, "Radius", "=k");
    carom_document_select(ui->document, (const char *[]){"k", "ball", NULL});
    UI_WAIT(ui, ui_lookup(ui, "Formula for Radius"));
    select_one(ui, NULL);
    ui_enter(ui, "Name of k", "size");
    g_assert_cmpstr(formula_of(ui, "ball.radius"), ==, "size");
    ui_screenshot(ui, "formulas-variables");
    ui_key(ui, "<Control>z");
    g_assert_cmpstr(formula_of(ui, "ball.radius"), ==, "k");

    ui_click(ui, "Delete k");
    g_assert_true(ui_shows_text(ui, "still named in formulas of ball"));
    ui_click(ui, "Show What Stopped the Run");
    g_assert_true(carom_document_is_selected(ui->document, "ball"));
    ui_screenshot(ui, "formulas-fault");
    g_assert_true(gtk_widget_get_focus_child(GTK_WIDGET(field(ui, "Formula for Radius"))) != NULL);
}

static void test_plot(Ui *ui)
{
    open_sample(ui);
    ui_key(ui, "<Control>F9");
    ui_click(ui, "Plot a Value");
    ui_type(ui, "2*ball.y");
    ui_key(ui, "Return");
    g_assert_cmpstr(stored(ui, "plot1")->plot.values[0], ==, "=2*ball.y");
    select_one(ui, "plot1");
    ui_enter(ui, "Values", "max(ball.x, 1), 3*ball.y");
    g_assert_cmpstr(stored(ui, "plot1")->plot.values[1], ==, "=3*ball.y");
    step(ui, 30);
    ui_screenshot(ui, "formulas-plot");
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/formulas/completion", test_completion);
    ui_test_add("/formulas/number-fields", test_number_fields);
    ui_test_add("/formulas/variables", test_variables);
    ui_test_add("/formulas/plot", test_plot);
    return ui_run();
}
