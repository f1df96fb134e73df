/* What makes it a desktop application: the welcome view, help, preferences, shortcuts and styles. */
#include "harness.h"

#include "app/widgets/data-files.h"
#include "app/widgets/widget-theme.h"
#include "app/window/example-list.h"
#include "editor/document/document-file.h"

#include <glib/gstdio.h>

static bool has_thumbnail(GtkWidget *widget)
{
    if (GTK_IS_PICTURE(widget))
        return gtk_picture_get_paintable(GTK_PICTURE(widget)) != NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (has_thumbnail(child))
            return true;
    return false;
}

static void test_welcome_view(Ui *ui)
{
    ui_choose(ui, "Examples and Recent Files", "Examples");
    for (const Example *example = example_list(); example->file; example++) {
        GtkWidget *card = ui_find_of_type(ui, example->title, GTK_TYPE_BUTTON);
        UI_WAIT(ui, has_thumbnail(card));
    }
    ui_screenshot(ui, "welcome");
    ui_click(ui, example_list()->title);
    ui_find(ui, "Canvas");
    g_assert_cmpint(scene_count(carom_document_get_scene(ui->document)), >, 0);
    g_assert_null(carom_document_get_file(ui->document));

    /* The scene behind the examples is out of the keys' reach. */
    ui_key(ui, "<Control>a");
    ui_key(ui, "<Control><Shift>o");
    ui_key(ui, "Delete");
    ui_click(ui, "Back to the Scene");
    g_assert_false(carom_document_get_modified(ui->document));
    ui_key(ui, "<Control><Shift>o");
    ui_key(ui, "Escape");
    ui_find(ui, "Canvas");
}

static void test_preferences(Ui *ui)
{
    GSettings *settings = carom_application_get_settings(ui->application);
    ui_key(ui, "<Control>comma");
    ui_enter(ui, "Threads", "1");
    ui_enter(ui, "Recording Memory (MB)", "64");
    ui_click(ui, "Dark");
    ui_screenshot(ui, "preferences");
    g_assert_cmpint(g_settings_get_int(settings, "threads"), ==, 1);
    g_assert_cmpint(g_settings_get_int(settings, "recording-budget"), ==, 64);
    g_assert_true(widget_theme(GTK_WIDGET(ui->window)).dark);
}

static void test_view_is_remembered(Ui *ui)
{
    ui_click(ui, "Snap to the Grid");
    g_action_group_activate_action(G_ACTION_GROUP(ui->window), "show-grid", NULL);
    ui_click(ui, "Overlays");
    ui_click(ui, "Velocities");
    ui_click(ui, "Selection Only");
    ui_key(ui, "Escape");

    CaromWindow *next = carom_application_add_window(ui->application);
    CaromDocument *document = carom_window_get_document(next);
    const Overlays *overlays = carom_document_get_overlays(document);
    g_assert_true(overlays->shown[OVERLAY_VELOCITIES] && overlays->selection_only);
    g_assert_false(overlays->shown[OVERLAY_FORCES]);
    g_assert_cmpint(carom_document_get_layers(document), ==, LAYERS_USUAL & ~LAYER_GRID);
    g_autoptr(GVariant) snaps = g_action_group_get_action_state(G_ACTION_GROUP(next), "snap-to-grid");
    g_assert_true(g_variant_get_boolean(snaps));
    gtk_window_destroy(GTK_WINDOW(next));
}

static void test_shortcuts_and_about(Ui *ui)
{
    ui_move_to_widget(ui, ui_find(ui, "Box"), vec2(0.5, 0.5));
    UI_WAIT(ui, ui_shows_text(ui, "Box (B)"));

    ui_key(ui, "<Control>question");
    ui_find(ui, "Drawing by Keyboard");
    ui_screenshot(ui, "shortcuts");
    ui_key(ui, "Escape");

    ui_click(ui, "Main Menu");
    ui_screenshot(ui, "main-menu");
    ui_click(ui, "About Carom");
    ui_find(ui, "Legal");
    ui_screenshot(ui, "about");
    ui_key(ui, "Escape");
}

/* A script stands in for Yelp, and notes what it was asked to show. */
static void test_help(Ui *ui)
{
    g_autofree char *search_path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", ui->folder, TRUE);
    ui_key(ui, "F1");
    UI_WAIT(ui, ui_shows_text(ui, "Install the package “yelp”"));
    ui_screenshot(ui, "no-yelp");
    ui_key(ui, "Escape");

    g_autofree char *yelp = ui_path(ui, "yelp");
    g_autofree char *note = ui_path(ui, "yelp.asked");
    g_autofree char *asked = NULL;
    ui_write(ui, "yelp", "#!/bin/sh\n/bin/ln -s '$1' '$0.asked'\n");
    g_assert_no_errno(g_chmod(yelp, 0700));
    ui_key(ui, "F1");
    UI_WAIT(ui, (asked = g_file_read_link(note, NULL)));
    g_setenv("PATH", search_path, TRUE);

    g_autoptr(GFile) folder = g_file_new_for_commandline_arg(asked);
    g_autoptr(GFile) index = g_file_get_child(folder, "index.page");
    g_assert_true(g_file_query_exists(index, NULL));
}

static void assert_fits(Ui *ui, const char *look)
{
    int width, height;
    ui_settle(ui);
    ui_screenshot(ui, look);
    gtk_widget_measure(GTK_WIDGET(ui->window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    gtk_widget_measure(GTK_WIDGET(ui->window), GTK_ORIENTATION_VERTICAL, 1280, &height, NULL, NULL, NULL);
    g_assert_cmpint(width, <=, 1280);
    g_assert_cmpint(height, <=, 720);
}

static void test_fits_in_every_look(Ui *ui)
{
    g_autofree char *path = data_path(DATA_EXAMPLES, "welcome.carom");
    ui_open(ui, path);
    assert_fits(ui, "light");

    ui_key(ui, "<Control>a");
    ui_key(ui, "<Control>F9");
    g_settings_set_string(carom_application_get_settings(ui->application), "style", "dark");
    assert_fits(ui, "dark");

    ui_key(ui, "j");
    gtk_widget_set_default_direction(GTK_TEXT_DIR_RTL);
    assert_fits(ui, "right-to-left");
    gtk_widget_set_default_direction(GTK_TEXT_DIR_LTR);

    g_object_set(gtk_settings_get_default(), "gtk-xft-dpi", 120 * 1024, NULL);
    assert_fits(ui, "large-text");
    g_assert_cmpfloat(widget_theme(GTK_WIDGET(ui->window)).text_scale, ==, 1.25);
    gtk_settings_reset_property(gtk_settings_get_default(), "gtk-xft-dpi");
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/desktop/welcome-view", test_welcome_view);
    ui_test_add("/desktop/preferences", test_preferences);
    ui_test_add("/desktop/view-is-remembered", test_view_is_remembered);
    ui_test_add("/desktop/shortcuts-and-about", test_shortcuts_and_about);
    ui_test_add("/desktop/help", test_help);
    ui_test_add("/desktop/fits-in-every-look", test_fits_in_every_look);
    return ui_run();
}
