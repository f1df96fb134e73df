/* Shortcuts and a scene's keys under real keyboard layouts. */
#include "harness.h"

#include "editor/tools/toolbox.h"

#include <X11/XKBlib.h>
#include <gdk/x11/gdkx.h>

#define SCENE                                                                        \
    "{'format': 'carom-scene', 'version': 1, 'objects': ["                           \
    "{'id': 'ball', 'type': 'body', 'shapes': [{'type': 'circle', 'radius': 0.5}]}," \
    "{'id': 'jet', 'type': 'thruster', 'key': 'w', 'targets': ['ball'], 'force': 1, 'direction': [1, 0]}]}"

/* The keys to press, by what they give in the first layout. */
typedef struct {
    const char *layouts;
    unsigned present;
    const char *a, *b, *m, *p, *w, *z;
} Keyboard;

static void set_layouts(Ui *ui, const char *layouts, unsigned present)
{
    ui_key(ui, "Shift_L"); /* so that XTEST's keyboard is the one in use */
    g_autoptr(GSubprocess) program = g_subprocess_new(0, NULL, "setxkbmap", layouts, NULL);
    g_assert_true(g_subprocess_wait_check(program, NULL, NULL));
    XkbLockGroup(gdk_x11_display_get_xdisplay(gdk_display_get_default()), XkbUseCoreKbd, present);
    ui_settle(ui);
}

static void press(Ui *ui, const char *modifiers, const char *key)
{
    g_autofree char *accelerator = g_strconcat(modifiers, key, NULL);
    ui_key(ui, accelerator);
}

static int count_objects(Ui *ui)
{
    return scene_count(carom_document_get_scene(ui->document));
}

static void check_shortcuts(Ui *ui, const Keyboard *keys)
{
    ui_key(ui, keys->b);
    g_assert_cmpint(carom_toolbox_get_tool(carom_document_get_toolbox(ui->document)), ==, TOOL_BOX);
    ui_drag(ui, vec2(1, 1), vec2(2, 2));
    g_assert_cmpint(count_objects(ui), ==, 3);
    press(ui, "<Control>", keys->z);
    g_assert_cmpint(count_objects(ui), ==, 2);
    press(ui, "<Control><Shift>", keys->z);
    g_assert_cmpint(count_objects(ui), ==, 3);
}

static void check_field_keeps_its_keys(Ui *ui, const Keyboard *keys)
{
    carom_document_select_one(ui->document, "ball");
    GtkWidget *field = ui_find_of_type(ui, "Density", GTK_TYPE_EDITABLE);
    ui_click_widget(ui, field, vec2(0.25, 0.5));
    ui_key(ui, "End");
    press(ui, "<Control>", keys->a);
    g_assert_true(gtk_editable_get_selection_bounds(GTK_EDITABLE(field), NULL, NULL));
    g_assert_cmpint(carom_document_count_selected(ui->document), ==, 1);
    ui_key(ui, "Escape");
}

static void check_held_keys(Ui *ui, const Keyboard *keys)
{
    CaromClock *clock = carom_document_get_clock(ui->document);
    ui_key(ui, keys->p);
    g_assert_true(carom_clock_get_playing(clock));
    ui_key_down(ui, keys->w);
    UI_WAIT(ui, ui_number(ui, "ball.vx") > 0);
    ui_key_up(ui, keys->w);
    g_assert_false(simulation_key_is_held(carom_document_get_simulation(ui->document), "w"));

    ui_key_down(ui, keys->m);
    g_assert_true(carom_clock_get_looking_back(clock));
    ui_key_up(ui, keys->m);
    g_assert_false(carom_clock_get_looking_back(clock));
}

static void check(Ui *ui, const Keyboard *keys)
{
    ui_open_text(ui, SCENE);
    ui_look_at(ui, vec2(-3, -3), vec2(3, 3));
    set_layouts(ui, keys->layouts, keys->present);
    check_shortcuts(ui, keys);
    check_field_keeps_its_keys(ui, keys);
    check_held_keys(ui, keys);
}

static void test_russian_beside_english(Ui *ui)
{
    check(ui, &(Keyboard){"us,ru", 1, "a", "b", "m", "p", "w", "z"});
}

static void test_russian_alone(Ui *ui)
{
    check(ui, &(Keyboard){"ru", 0, "Cyrillic_ef", "Cyrillic_i", "Cyrillic_softsign", "Cyrillic_ze",
                          "Cyrillic_tse", "Cyrillic_ya"});
}

static void test_hebrew_alone(Ui *ui)
{
    check(ui, &(Keyboard){"il", 0, "hebrew_shin", "hebrew_nun", "hebrew_zade", "hebrew_pe", "apostrophe",
                          "hebrew_zain"});
}

/* The letters are where the French layout has them. */
static void test_russian_before_french(Ui *ui)
{
    check(ui, &(Keyboard){"ru,fr", 0, "Cyrillic_shorti", "Cyrillic_i", "Cyrillic_zhe", "Cyrillic_ze",
                          "Cyrillic_ya", "Cyrillic_tse"});
}

static void test_french_keeps_its_letters(Ui *ui)
{
    check(ui, &(Keyboard){"us,fr", 1, "q", "b", "semicolon", "p", "z", "w"});
}

static void test_key_is_bound_by_its_latin_name(Ui *ui)
{
    ui_open_text(ui, SCENE);
    set_layouts(ui, "ru", 0);
    carom_document_select_one(ui->document, "jet");
    ui_click_widget(ui, ui_find_of_type(ui, "Key", GTK_TYPE_MENU_BUTTON), vec2(0.5, 0.5));
    ui_find(ui, "Press a key, or Escape to cancel");
    ui_key(ui, "Cyrillic_ef");
    g_assert_true(simulation_uses_key(carom_document_get_simulation(ui->document), "a"));
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/layouts/russian-beside-english", test_russian_beside_english);
    ui_test_add("/layouts/russian-alone", test_russian_alone);
    ui_test_add("/layouts/hebrew-alone", test_hebrew_alone);
    ui_test_add("/layouts/russian-before-french", test_russian_before_french);
    ui_test_add("/layouts/french-keeps-its-letters", test_french_keeps_its_letters);
    ui_test_add("/layouts/key-is-bound-by-its-latin-name", test_key_is_bound_by_its_latin_name);
    return ui_run();
}
