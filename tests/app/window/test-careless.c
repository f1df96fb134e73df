/* Use that is hasty or unfinished: held keys, text without Enter, and menus that are left by the pointer. */
#include "harness.h"

#include "app/panels/object-row.h"
#include "editor/document/document-file.h"
#include "formats/files/scene-file.h"
#include "harness-private.h"
#include "screen.h"

static void open_sample(Ui *ui)
{
    ui_open_text(
        ui,
        "{'format': 'carom-scene', 'version': 1, 'objects': ["
        "{'id': 'ball', 'type': 'body', 'position': [0, 3], 'shapes': [{'type': 'circle', 'radius': 0.5}]},"
        "{'id': 'crate', 'type': 'body', 'position': [3, 1], 'shapes': [{'type': 'box', 'size': [1, 1],"
        " 'restitution': 0.123456789}]},"
        "{'id': 'memo', 'type': 'note', 'position': [-2, 5], 'text': 'Hello'}]}");
}

static const Scene *scene_of(Ui *ui)
{
    return carom_document_get_scene(ui->document);
}

static void type_in(Ui *ui, const char *field, const char *text)
{
    ui_click_widget(ui, ui_find_of_type(ui, field, GTK_TYPE_EDITABLE), vec2(0.25, 0.5));
    ui_key(ui, "<Control>a");
    ui_type(ui, text);
}

static double saved_gravity(Ui *ui)
{
    UI_WAIT(ui, !carom_document_get_modified(ui->document));
    g_autofree char *path = ui_path(ui, "scene.carom");
    g_autoptr(Scene) saved = scene_load(path, NULL, NULL);
    return scene_world(saved)->world.gravity.y;
}

static void test_flood_of_toasts(Ui *ui)
{
    ui_hold_key(ui, "<Control>v", 1000);
    g_assert_true(ui_shows_text(ui, "There is nothing to paste."));
    ui_screenshot(ui, "toast");
    ui_key(ui, "j");
    for (int i = 0; i < 4; i++)
        ui_click_at(ui, vec2(0, 0));
    g_assert_false(ui_shows_text(ui, "There is nothing to paste."));
    ui_click(ui, "Dismiss");
    UI_WAIT(ui, !ui_lookup(ui, "Dismiss"));
}

static void test_toast_undoes_its_own_step(Ui *ui)
{
    open_sample(ui);
    GActionGroup *window = G_ACTION_GROUP(ui->window);
    g_action_group_activate_action(window, "use-fast-quality", NULL);
    ui_screenshot(ui, "toast-with-button");
    ui_click_widget(ui, gtk_widget_get_prev_sibling(ui_find(ui, "Dismiss")), vec2(0.5, 0.5));
    g_assert_cmpint(scene_world(scene_of(ui))->world.quality, !=, QUALITY_FAST);

    g_action_group_activate_action(window, "use-fast-quality", NULL);
    ui_enter(ui, "Gravity y", "-1");
    gint64 edited = g_get_monotonic_time();
    UI_WAIT(ui, !ui_lookup(ui, "Dismiss"));
    g_assert_cmpint(g_get_monotonic_time() - edited, <, 6 * G_TIME_SPAN_SECOND);
}

static void test_typed_text_is_saved(Ui *ui)
{
    open_sample(ui);
    type_in(ui, "Gravity y", "-1.62");
    ui_click(ui, "Save");
    g_assert_cmpfloat(saved_gravity(ui), ==, -1.62);

    type_in(ui, "Gravity y", "-3.7");
    ui_key(ui, "<Control>s");
    g_assert_cmpfloat(saved_gravity(ui), ==, -3.7);

    /* As a screen reader presses it, with no event. */
    type_in(ui, "Gravity y", "-8.9");
    g_signal_emit_by_name(gtk_widget_get_ancestor(ui_find(ui, "Save"), GTK_TYPE_BUTTON), "clicked");
    g_assert_cmpfloat(saved_gravity(ui), ==, -8.9);

    type_in(ui, "Gravity y", "-24.8");
    gtk_window_close(GTK_WINDOW(ui->window));
    ui_find(ui, "Save Changes?");
}

static void test_typed_text_comes_first(Ui *ui)
{
    open_sample(ui);
    ui_click(ui, "ball");
    type_in(ui, "Radius", "0.25");
    ui_key(ui, "<Control>d");
    g_assert_cmpfloat(ui_number(ui, "ball1.radius"), ==, 0.25);

    type_in(ui, "Density", "7");
    ui_click(ui, "Rubber");
    ui_click(ui, "crate");
    g_assert_cmpfloat(ui_number(ui, "ball1.density"), ==, 2.3);

    type_in(ui, "Velocity x", "5");
    gtk_widget_activate_action(GTK_WIDGET(ui->window), "win.play", NULL);
    g_assert_cmpfloat(ui_number(ui, "crate.vx"), ==, 5);
}

static void test_refused_text_holds_saving_back(Ui *ui)
{
    open_sample(ui);
    ui_enter(ui, "Gravity x", "1");
    type_in(ui, "Gravity y", "2 kg");
    ui_key(ui, "<Control>s");
    g_assert_true(ui_shows_text(ui, "Correct what is typed first"));
    gtk_window_close(GTK_WINDOW(ui->window));
    ui_settle(ui);
    g_assert_null(ui_lookup(ui, "Save Changes?"));
    g_assert_true(carom_document_get_modified(ui->document));

    ui_key(ui, "Escape");
    ui_key(ui, "<Control>s");
    g_assert_cmpfloat(saved_gravity(ui), ==, -9.81);
}

static void test_rubbed_out_text_changes_nothing(Ui *ui)
{
    open_sample(ui);
    carom_document_select(ui->document, (const char *[]){"ball", "crate", NULL});
    type_in(ui, "Restitution", "1");
    ui_key(ui, "BackSpace");
    ui_click(ui, "crate");
    type_in(ui, "Restitution", "0.12346");
    ui_click(ui, "ball");
    g_assert_false(carom_document_get_modified(ui->document));
}

static void type_point(Ui *ui, const char *button, const char *point)
{
    ui_click(ui, button);
    ui_key(ui, "<Control>End");
    ui_key(ui, "Return");
    ui_type(ui, point);
}

static void test_typed_points_count(Ui *ui)
{
    ui_open_text(ui, "{'format': 'carom-scene', 'version': 1, 'objects': [{'id': 'wedge', 'type': 'body', "
                     "'shapes': [{'type': 'polygon', 'points': [[0, 0], [1, 0], [0, 1]]}]}]}");
    ui_click(ui, "wedge");
    type_point(ui, "3 points…", "-1; 1");
    ui_key(ui, "Escape");
    g_assert_null(ui_lookup(ui, "Apply"));
    g_assert_false(carom_document_get_modified(ui->document));

    type_point(ui, "3 points…", "-1; 1");
    ui_click(ui, "Save");
    g_assert_cmpint(object_shape(scene_find(scene_of(ui), "wedge"), 0)->points->len, ==, 4);

    type_point(ui, "4 points…", "nonsense");
    ui_click(ui, "Save");
    ui_screenshot(ui, "refused-points");
    g_assert_true(ui_shows_text(ui, "The points were not changed. Line 5"));
    g_assert_cmpint(object_shape(scene_find(scene_of(ui), "wedge"), 0)->points->len, ==, 4);

    type_point(ui, "4 points…", "-1; 0.5");
    gtk_window_close(GTK_WINDOW(ui->window));
    ui_find(ui, "Save Changes?");
    g_assert_cmpint(object_shape(scene_find(scene_of(ui), "wedge"), 0)->points->len, ==, 5);
}

static void press_editing_keys(Ui *ui, const char *selected)
{
    static const char *const keys[] = {"<Control>a", "<Control>x", "<Control>c",   "<Control>v",
                                       "Delete",     "Home",       "<Control>End", "<Shift>Delete"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_test_message("%s", keys[i]);
        ui_key(ui, keys[i]);
        g_assert_cmpstrv(carom_document_get_selection(ui->document), ((const char *[]){selected, NULL}));
        g_assert_cmpint(scene_count(scene_of(ui)), ==, 3);
        g_assert_cmpint(timeline_end(carom_document_get_timeline(ui->document)), ==, 0);
    }
}

static void test_empty_fields_keep_their_keys(Ui *ui)
{
    open_sample(ui);
    gdk_clipboard_set_content(gtk_widget_get_clipboard(GTK_WIDGET(ui->window)), NULL);
    ui_click(ui, "ball");
    type_in(ui, "Mass", "");
    press_editing_keys(ui, "ball");
    ui_type(ui, "1");
    ui_key(ui, "Return");
    g_assert_true(scene_find(scene_of(ui), "ball")->body.parameters.mass.given);
    g_assert_false(scene_find(scene_of(ui), "crate")->body.parameters.mass.given);

    type_in(ui, "Search objects", "");
    press_editing_keys(ui, "ball");
    ui_key(ui, "Up");
    g_assert_cmpint(timeline_end(carom_document_get_timeline(ui->document)), ==, 0);

    ui_click(ui, "crate");
    ui_key(ui, "F2");
    ui_key(ui, "BackSpace");
    press_editing_keys(ui, "crate");
    ui_key(ui, "Escape");

    carom_document_ask_for_input(ui->document, "memo", "text");
    ui_key(ui, "BackSpace");
    press_editing_keys(ui, "memo");
}

static bool list_shows_the_scene(Ui *ui)
{
    GtkWidget *view = ui_find_of_type(ui, "Objects", GTK_TYPE_LIST_VIEW);
    GtkWidget *item = gtk_widget_get_first_child(view);
    for (int i = 0; i < scene_count(scene_of(ui)); i++, item = gtk_widget_get_next_sibling(item))
        if (!item || !gtk_widget_get_mapped(item) ||
            !g_str_equal(carom_object_row_get_id(CAROM_OBJECT_ROW(gtk_widget_get_first_child(item))),
                         scene_object(scene_of(ui), i)->id))
            return false;
    return item == NULL;
}

static void test_list_follows_undo(Ui *ui)
{
    open_sample(ui);
    ui_click(ui, "Constraints");
    ui_click(ui, "Make Cloth");
    ui_key(ui, "b");
    ui_drag(ui, vec2(1, 2), vec2(2, 3));
    ui_pause(ui, 400);
    ui_key(ui, "<Control>z");
    ui_key(ui, "<Control>z");
    UI_WAIT(ui, list_shows_the_scene(ui));
}

static void align_and_go_on_by_key(Ui *ui)
{
    ui_click(ui, "Align");
    ui_click(ui, "Align Left");
    g_assert_true(carom_document_get_modified(ui->document));
    ui_key(ui, "<Control>z");
    g_assert_false(carom_document_get_modified(ui->document));
    ui_key(ui, "period");
    g_assert_cmpint(timeline_position(carom_document_get_timeline(ui->document)), ==, 1);
    ui_key(ui, "Left");
    g_assert_cmpint(timeline_position(carom_document_get_timeline(ui->document)), ==, 0);
}

static void test_keys_work_after_a_submenu(Ui *ui)
{
    open_sample(ui);
    carom_document_select(ui->document, (const char *[]){"ball", "crate", NULL});
    ui_click(ui, "Edit");
    align_and_go_on_by_key(ui);
    ui_right_click_at(ui, vec2(0, 3));
    align_and_go_on_by_key(ui);
    ui_right_click_widget(ui, ui_find_of_type(ui, "ball", GTK_TYPE_LABEL), vec2(0.2, 0.5));
    ui_click(ui, "Align");
    ui_click(ui, "Align Left");
    ui_key(ui, "<Control>z");
    g_assert_false(carom_document_get_modified(ui->document));
}

/* With no frame between the two, so that the second comes while the menu slides on any machine. */
static void click_twice_at_once(Ui *ui, const char *name)
{
    ui_move_to_widget(ui, ui_find(ui, name), vec2(0.5, 0.5));
    for (int i = 0; i < 4; i++)
        screen_set_button(GDK_BUTTON_PRIMARY, i % 2 == 0);
    ui_settle(ui);
}

static void test_double_click_on_a_submenu(Ui *ui)
{
    open_sample(ui);
    carom_document_select(ui->document, (const char *[]){"ball", "crate", NULL});
    ui_click(ui, "Edit");
    click_twice_at_once(ui, "Align");
    ui_find(ui, "Align Left");
    click_twice_at_once(ui, "Align");
    ui_find(ui, "Duplicate");
    g_assert_true(gtk_widget_get_mapped(gtk_window_get_focus(GTK_WINDOW(ui->window))));
    g_assert_false(carom_document_get_modified(ui->document));
    align_and_go_on_by_key(ui);
}

static void test_arrow_keys_in_a_sliding_menu(Ui *ui)
{
    static const guint keys[] = {GDK_KEY_Down, GDK_KEY_Up, GDK_KEY_Left, GDK_KEY_Right};
    open_sample(ui);
    carom_document_select(ui->document, (const char *[]){"ball", "crate", NULL});
    ui_click(ui, "Edit");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 8; round++) {
        GtkWidget *label = ui_lookup(ui, "Align");
        if (label)
            ui_click_widget(ui, label, vec2(0.5, 0.5));
        for (int i = 0; i <= round; i++) {
            guint key = keys[i == 0 ? round % 2 : g_rand_int_range(random, 0, G_N_ELEMENTS(keys))];
            screen_set_key(key, 0, true);
            screen_set_key(key, 0, false);
        }
        ui_settle(ui);
        GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(ui->window));
        UI_WAIT(ui, ui_first_of_type(GTK_WIDGET(gtk_widget_get_native(focus)), GTK_TYPE_LABEL));
        g_assert_true(gtk_widget_get_mapped(gtk_window_get_focus(GTK_WINDOW(ui->window))));
    }
}

static void test_clicks_on_a_leaving_page(Ui *ui)
{
    open_sample(ui);
    ui_right_click_at(ui, vec2(1.5, 4));
    for (int round = 0; round < 6; round++) {
        ui_move_to_widget(ui, ui_find(ui, "Align"), vec2(0.5, 0.5));
        Vec2 pixel = screen_locate(ui_find(ui, "Align"), vec2(10, 8));
        for (int i = 0; i <= 1 + round / 2; i++) {
            screen_move_pointer(vec2_add(pixel, vec2(20 * i, i % 2 * 2)));
            screen_set_button(GDK_BUTTON_PRIMARY, true);
            ui_pause(ui, 10);
            screen_set_button(GDK_BUTTON_PRIMARY, false);
            ui_pause(ui, 40);
        }
        ui_find(ui, "Align");
        ui_pause(ui, 250); /* GTK's wait before it gives an item under the pointer the focus */
        ui_settle(ui);
        g_assert_true(gtk_widget_get_mapped(gtk_window_get_focus(GTK_WINDOW(ui->window))));
    }
    ui_key(ui, "Escape");
    g_assert_null(ui_lookup(ui, "Align"));
}

static void test_pointer_and_keys_in_one_menu(Ui *ui)
{
    open_sample(ui);
    carom_document_select(ui->document, (const char *[]){"ball", "crate", NULL});
    ui_right_click_at(ui, vec2(3, 1));
    ui_click(ui, "Align");
    ui_move_to_widget(ui, ui_find(ui, "Align Tops"), vec2(0.5, 0.5));
    ui_screenshot(ui, "context-submenu");
    ui_key(ui, "Left");
    ui_key(ui, "Escape");
    ui_key(ui, "period");
    g_assert_cmpint(timeline_position(carom_document_get_timeline(ui->document)), ==, 1);
}

static gboolean edit_short_note(GtkWidget *window, GdkFrameClock *clock, gpointer document)
{
    carom_document_ask_for_input(document, "short", "text");
    return G_SOURCE_REMOVE;
}

/* GDK may deliver a click as a frame begins, and then nothing idle runs before the painting. */
static void test_note_changes_within_a_frame(Ui *ui)
{
    ui_open_text(ui, "{'format': 'carom-scene', 'version': 1, 'objects': ["
                     "{'id': 'long', 'type': 'note', 'text': '1\\n2\\n3\\n4\\n5\\n6\\n7\\n8\\n9'},"
                     "{'id': 'short', 'type': 'note', 'text': 'Hello'}]}");
    ui_click(ui, "long");
    ui_move_to_widget(ui, ui_find_of_type(ui, "Text", GTK_TYPE_TEXT_VIEW), vec2(0.5, 0.5));
    ui_pause(ui, 100); /* a scrollbar would fade in */
    gtk_widget_add_tick_callback(GTK_WIDGET(ui->window), edit_short_note, ui->document, NULL);
    ui_settle(ui);
    ui_type(ui, "Bye");
    g_assert_cmpstr(scene_find(scene_of(ui), "short")->note.text, ==, "Bye");
}

static void test_tab_passes_folded_sections(Ui *ui)
{
    open_sample(ui);
    ui_click(ui, "memo");
    GtkWidget *folded = ui_find_of_type(ui, "Custom", GTK_TYPE_EXPANDER);
    g_assert_false(gtk_expander_get_expanded(GTK_EXPANDER(folded)));
    gtk_widget_grab_focus(folded);
    ui_key(ui, "Tab");
    g_assert_false(gtk_widget_has_focus(folded));
    ui_key(ui, "<Shift>Tab");
    g_assert_true(gtk_widget_has_focus(folded));
    ui_key(ui, "Return");
    ui_key(ui, "Tab");
    g_assert_true(gtk_widget_is_ancestor(gtk_window_get_focus(GTK_WINDOW(ui->window)), folded));
}

static void test_shift_tunes_a_slider(Ui *ui)
{
    open_sample(ui);
    ui_click(ui, "ball");
    GtkWidget *slider = ui_find_of_type(ui, "Restitution", GTK_TYPE_SCALE);
    ui_key_down(ui, "Shift_L");
    ui_drag_widget(ui, slider, vec2(0.03, 0.5), vec2(0.9, 0.5));
    ui_key_up(ui, "Shift_L");
    g_assert_cmpfloat(ui_number(ui, "ball.restitution"), >, 0);
    g_assert_cmpfloat(ui_number(ui, "ball.restitution"), <, 0.5);
}

static void test_live_values_stay_whole(Ui *ui)
{
    ui_open_text(ui, "{'format': 'carom-scene', 'version': 1, 'objects': [{'id': 'star', 'type': 'particle', "
                     "'mass': 1.277e30, 'velocity': [-1e4, -1e-20], 'position': [-1.234e-10, -9999999.0]}]}");
    ui_click(ui, "star");
    ui_screenshot(ui, "live-values");
    GtkWidget *lines = gtk_widget_get_parent(gtk_widget_get_parent(ui_find(ui, "Plot Speed")));
    ui_find(ui, "-1.277e+34");
    ui_settle(ui);
    for (GtkWidget *line = gtk_widget_get_first_child(lines); line;
         line = gtk_widget_get_next_sibling(line)) {
        GtkWidget *number = ui_first_of_type(line, GTK_TYPE_INSCRIPTION);
        if (!number)
            continue;
        g_autoptr(PangoLayout) layout =
            gtk_widget_create_pango_layout(number, gtk_inscription_get_text(GTK_INSCRIPTION(number)));
        int width;
        pango_layout_get_pixel_size(layout, &width, NULL);
        g_assert_cmpint(width, <=, gtk_widget_get_width(number));
    }
}

static bool is_shown_whole(GtkWidget *field)
{
    GtkText *text = GTK_TEXT(gtk_editable_get_delegate(GTK_EDITABLE(field)));
    graphene_rect_t start, end;
    gtk_text_compute_cursor_extents(text, 0, &start, NULL);
    gtk_text_compute_cursor_extents(text, gtk_text_get_text_length(text), &end, NULL);
    return end.origin.x - start.origin.x <= (float)gtk_widget_get_width(GTK_WIDGET(text));
}

static void test_fields_show_whole_numbers(Ui *ui)
{
    ui_open_text(ui, "{'format': 'carom-scene', 'version': 1, 'world': {'gravity': [-1.2345e-10, 0]}, "
                     "'objects': []}");
    GtkWidget *x = ui_find_of_type(ui, "Gravity x", GTK_TYPE_EDITABLE);
    GtkWidget *y = ui_find_of_type(ui, "Gravity y", GTK_TYPE_EDITABLE);
    UI_WAIT(ui, g_str_equal(gtk_editable_get_text(GTK_EDITABLE(x)), "-1.2345e-10") && is_shown_whole(x));
    ui_enter(ui, "Gravity y", "-123456789");
    UI_WAIT(ui, is_shown_whole(y));
    ui_screenshot(ui, "long-numbers");
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/careless/flood-of-toasts", test_flood_of_toasts);
    ui_test_add("/careless/toast-undoes-its-own-step", test_toast_undoes_its_own_step);
    ui_test_add("/careless/typed-text-is-saved", test_typed_text_is_saved);
    ui_test_add("/careless/typed-text-comes-first", test_typed_text_comes_first);
    ui_test_add("/careless/refused-text-holds-saving-back", test_refused_text_holds_saving_back);
    ui_test_add("/careless/rubbed-out-text-changes-nothing", test_rubbed_out_text_changes_nothing);
    ui_test_add("/careless/typed-points-count", test_typed_points_count);
    ui_test_add("/careless/empty-fields-keep-their-keys", test_empty_fields_keep_their_keys);
    ui_test_add("/careless/list-follows-undo", test_list_follows_undo);
    ui_test_add("/careless/keys-work-after-a-submenu", test_keys_work_after_a_submenu);
    ui_test_add("/careless/double-click-on-a-submenu", test_double_click_on_a_submenu);
    ui_test_add("/careless/arrow-keys-in-a-sliding-menu", test_arrow_keys_in_a_sliding_menu);
    ui_test_add("/careless/clicks-on-a-leaving-page", test_clicks_on_a_leaving_page);
    ui_test_add("/careless/pointer-and-keys-in-one-menu", test_pointer_and_keys_in_one_menu);
    ui_test_add("/careless/note-changes-within-a-frame", test_note_changes_within_a_frame);
    ui_test_add("/careless/tab-passes-folded-sections", test_tab_passes_folded_sections);
    ui_test_add("/careless/shift-tunes-a-slider", test_shift_tunes_a_slider);
    ui_test_add("/careless/live-values-stay-whole", test_live_values_stay_whole);
    ui_test_add("/careless/fields-show-whole-numbers", test_fields_show_whole_numbers);
    return ui_run();
}
