/* The main job, the canvas and the keys, in the real window. */
#include "harness.h"

#include "editor/document/document-file.h"
#include "editor/tools/toolbox.h"

#define SCENE(objects) "{'format': 'carom-scene', 'version': 1, 'objects': [" objects "]}"
#define FLOOR                                                                                             \
    "{'id': 'floor', 'type': 'body', 'motion': 'static', 'shapes': [{'type': 'surface', 'points': [[-5, " \
    "0], "                                                                                                \
    "[5, 0]]}]}"
#define BALL \
    "{'id': 'ball', 'type': 'body', 'position': [0, 2], 'shapes': [{'type': 'circle', 'radius': 0.5}]}"

static int count_objects(Ui *ui)
{
    return scene_count(carom_document_get_scene(ui->document));
}

static int shown_step(Ui *ui)
{
    return timeline_position(carom_document_get_timeline(ui->document));
}

static bool is_playing(Ui *ui)
{
    return carom_clock_get_playing(carom_document_get_clock(ui->document));
}

static CaromToolbox *toolbox(Ui *ui)
{
    return carom_document_get_toolbox(ui->document);
}

static const char *title(Ui *ui)
{
    return gtk_window_get_title(GTK_WINDOW(ui->window));
}

static void test_main_job(Ui *ui)
{
    ui_look_at(ui, vec2(-5, -1), vec2(5, 5));
    ui_click(ui, "Surface");
    ui_drag(ui, vec2(-4, 0), vec2(4, 0));
    ui_click(ui, "Box");
    ui_drag(ui, vec2(-3, 1), vec2(-2, 2));
    ui_click(ui, "Circle");
    ui_drag(ui, vec2(1, 2), vec2(1.5, 2));
    g_assert_cmpint(count_objects(ui), ==, 3);
    g_assert_cmpstr(title(ui), ==, "Untitled • - Carom");

    ui_enter(ui, "Restitution", "0,8");
    g_assert_cmpfloat(ui_number(ui, "circle1.shapes.0.restitution"), ==, 0.8);
    double height = ui_number(ui, "circle1.y");
    ui_screenshot(ui, "drawn");

    ui_key(ui, "space");
    UI_WAIT(ui, ui_number(ui, "circle1.vy") > 0);
    ui_key(ui, "space");
    g_assert_false(is_playing(ui));
    int step = shown_step(ui);
    ui_key(ui, "period");
    g_assert_cmpint(shown_step(ui), ==, step + 1);
    ui_key(ui, "Left");
    UI_WAIT(ui, shown_step(ui) == step);
    ui_screenshot(ui, "paused");

    ui_save_and_reopen(ui, "bounce.carom");
    g_assert_cmpstr(title(ui), ==, "bounce.carom - Carom");
    g_assert_cmpint(count_objects(ui), ==, 3);
    g_assert_cmpfloat(ui_number(ui, "circle1.y"), ==, height);
    g_assert_cmpfloat(ui_number(ui, "circle1.shapes.0.restitution"), ==, 0.8);
}

static void test_pan_zoom_and_hover(Ui *ui)
{
    ui_open_text(ui, SCENE(FLOOR "," BALL));
    const Camera *camera = carom_document_get_camera(ui->document);
    Camera fitted = *camera;
    Vec2 ball = vec2(0, 2);
    ui_move_to(ui, ball);
    g_assert_cmpstr(carom_toolbox_get_hovered(toolbox(ui)), ==, "ball");

    ui_scroll(ui, -3);
    g_assert_cmpfloat(camera->scale, >, 1.4 * fitted.scale);
    g_assert_cmpfloat(vec2_distance(camera_to_screen(camera, ball), camera_to_screen(&fitted, ball)), <, 1);

    for (unsigned button = GDK_BUTTON_MIDDLE; button <= GDK_BUTTON_SECONDARY; button++) {
        double before = camera->center.x;
        ui_move_to(ui, ball);
        ui_press(ui, button);
        ui_move_to(ui, vec2(1, 2));
        ui_release(ui, button);
        g_assert_cmpfloat_with_epsilon(camera->center.x, before - 1, 0.03);
        g_assert_null(ui_lookup(ui, "Paste"));
    }

    ui_key(ui, "Home");
    g_assert_true(camera_equal(camera, &fitted));
    g_assert_false(carom_document_get_modified(ui->document));
}

static void test_context_menu(Ui *ui)
{
    ui_open_text(ui, SCENE(FLOOR "," BALL));
    ui_right_click_at(ui, vec2(0, 2));
    g_assert_true(carom_document_is_selected(ui->document, "ball"));
    ui_screenshot(ui, "context-menu");
    ui_click(ui, "Repeat…");
    ui_find(ui, "Columns");
    ui_screenshot(ui, "repeat");
    ui_enter(ui, "Gap (m)", "0,5");
    UI_WAIT(ui, count_objects(ui) == 6);
    g_assert_cmpfloat_with_epsilon(ui_number(ui, "ball1.x"), 1.5, 1e-9);

    ui_click(ui, "Undo");
    g_assert_cmpint(count_objects(ui), ==, 2);
    ui_key(ui, "<Control><Shift>z");
    g_assert_cmpint(count_objects(ui), ==, 6);
}

static void test_tool_options(Ui *ui)
{
    ui_key(ui, "n");
    ui_enter(ui, "Sides", "7");
    ui_drag(ui, vec2(0, 1), vec2(1, 2));
    g_assert_cmpint(scene_object(carom_document_get_scene(ui->document), 0)->body.shapes[0].shape.sides, ==,
                    7);

    ui_key(ui, "j");
    ui_click(ui, "Spring");
    g_assert_cmpstr(carom_toolbox_get_choice(toolbox(ui), OPTION_JOINT_KIND), ==, "spring");
    ui_screenshot(ui, "joint-options");
    ui_key(ui, "a");
    g_assert_null(ui_lookup(ui, "Spring"));
    ui_screenshot(ui, "area-options");
}

static void test_scene_gets_its_keys_first(Ui *ui)
{
    ui_open_text(ui,
                 SCENE(FLOOR "," BALL ", {'id': 'jet', 'type': 'thruster', 'key': 'b', 'targets': ['ball'],"
                             "'force': 1, 'direction': [1, 0]}"));
    ui_key(ui, "p");
    ui_key_down(ui, "b");
    UI_WAIT(ui, ui_number(ui, "ball.vx") > 0);
    ui_key_down(ui, "Shift_L");
    ui_key_up(ui, "b");
    ui_key_up(ui, "Shift_L");
    g_assert_false(simulation_key_is_held(carom_document_get_simulation(ui->document), "b"));
    g_assert_cmpint(carom_toolbox_get_tool(toolbox(ui)), ==, TOOL_SELECT);

    ui_key_down(ui, "b");
    ui_key(ui, "<Control>comma");
    ui_find(ui, "Threads");
    ui_key_up(ui, "b");
    ui_key(ui, "Escape");
    g_assert_false(simulation_key_is_held(carom_document_get_simulation(ui->document), "b"));

    ui_key(ui, "p");
    ui_key(ui, "b");
    g_assert_cmpint(carom_toolbox_get_tool(toolbox(ui)), ==, TOOL_BOX);
}

static void test_fields_keep_their_letters(Ui *ui)
{
    ui_open_text(ui, SCENE(FLOOR "," BALL));
    GtkWidget *search = ui_find_of_type(ui, "Search objects", GTK_TYPE_EDITABLE);
    ui_key(ui, "<Control>f");
    ui_type(ui, "b p.");
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(search)), ==, "b p.");
    g_assert_false(is_playing(ui));
    g_assert_cmpint(shown_step(ui), ==, 0);
    g_assert_cmpint(carom_toolbox_get_tool(toolbox(ui)), ==, TOOL_SELECT);
}

static void test_clipboard_between_windows(Ui *ui)
{
    ui_open_text(ui, SCENE(BALL ", {'id': 'bead', 'type': 'particle'},"
                                "{'id': 'rod', 'type': 'rod', 'a': 'ball', 'b': 'bead'}"));
    ui_key(ui, "<Control>a");
    ui_key(ui, "<Control>x");
    g_assert_cmpint(count_objects(ui), ==, 0);

    ui_key(ui, "<Control><Shift>n");
    GList *windows = gtk_application_get_windows(GTK_APPLICATION(ui->application));
    ui_use_window(ui, windows->data == ui->window ? windows->next->data : windows->data);
    ui_key(ui, "<Control>v");
    UI_WAIT(ui, count_objects(ui) == 3);
    g_assert_cmpstr(scene_find(carom_document_get_scene(ui->document), "rod")->joint.b, ==, "bead");
}

static void test_keyboard_alone(Ui *ui)
{
    ui_key(ui, "b");
    ui_key(ui, "<Control><Shift>Return");
    for (int i = 0; i < 3; i++) {
        ui_key(ui, "<Control>Right");
        ui_key(ui, "<Control>Up");
    }
    ui_screenshot(ui, "keyboard");
    ui_key(ui, "<Control><Shift>Return");
    g_assert_cmpint(count_objects(ui), ==, 1);
    double x = ui_number(ui, "box1.x");
    ui_key(ui, "<Alt>Right");
    g_assert_cmpfloat(ui_number(ui, "box1.x"), >, x);

    GtkWidget *field = ui_find_of_type(ui, "Density", GTK_TYPE_EDITABLE);
    ui_key(ui, "F6");
    for (int tabs = 0; !(gtk_widget_get_state_flags(field) & GTK_STATE_FLAG_FOCUS_WITHIN); tabs++) {
        g_assert_cmpint(tabs, <, 80);
        ui_key(ui, "Tab");
    }
    ui_type(ui, "3");
    ui_key(ui, "Return");
    g_assert_cmpfloat(ui_number(ui, "box1.shapes.0.density"), ==, 3);

    ui_key(ui, "Escape");
    ui_key(ui, "Up");
    UI_WAIT(ui, shown_step(ui) == 10);
    ui_key(ui, "space");
    UI_WAIT(ui, shown_step(ui) > 12);
}

static void test_panels_are_remembered(Ui *ui)
{
    GtkWidget *canvas = GTK_WIDGET(carom_window_get_canvas(ui->window));
    int width = gtk_widget_get_width(canvas);
    g_assert_cmpint(gtk_widget_get_allocated_width(GTK_WIDGET(ui->window)), <=, 1280);
    g_assert_cmpint(gtk_widget_get_allocated_height(GTK_WIDGET(ui->window)), <=, 720);
    g_assert_cmpint(width, >, 1280 / 2);

    ui_drag_widget(ui, canvas, vec2(1, 0.5), vec2(0.9, 0.5));
    g_assert_cmpint(gtk_widget_get_width(canvas), <, width - 50);
    ui_click(ui, "Object List");
    width = gtk_widget_get_width(canvas);
    gtk_window_close(GTK_WINDOW(ui->window));

    ui_use_window(ui, carom_application_add_window(ui->application));
    g_assert_cmpint(gtk_widget_get_width(GTK_WIDGET(carom_window_get_canvas(ui->window))), ==, width);
}

static void test_slow_scene(Ui *ui)
{
    ui_open_text(ui, "{'format': 'carom-scene', 'version': 1, 'world': {'rate': 1000, 'time_scale': 100000},"
                     "'objects': [" FLOOR "," BALL "]}");
    ui_key(ui, "p");
    UI_WAIT(ui, ui_shows_text(ui, "Cannot keep up"));
    ui_screenshot(ui, "slow");
    ui_click(ui, "Use Fast Quality");
    g_assert_cmpint(scene_world(carom_document_get_scene(ui->document))->world.quality, ==, QUALITY_FAST);
    ui_key(ui, "p");
    UI_WAIT(ui, !ui_shows_text(ui, "Cannot keep up"));
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/window/main-job", test_main_job);
    ui_test_add("/window/pan-zoom-and-hover", test_pan_zoom_and_hover);
    ui_test_add("/window/context-menu", test_context_menu);
    ui_test_add("/window/tool-options", test_tool_options);
    ui_test_add("/window/scene-gets-its-keys-first", test_scene_gets_its_keys_first);
    ui_test_add("/window/fields-keep-their-letters", test_fields_keep_their_letters);
    ui_test_add("/window/clipboard-between-windows", test_clipboard_between_windows);
    ui_test_add("/window/keyboard-alone", test_keyboard_alone);
    ui_test_add("/window/panels-are-remembered", test_panels_are_remembered);
    ui_test_add("/window/slow-scene", test_slow_scene);
    return ui_run();
}
