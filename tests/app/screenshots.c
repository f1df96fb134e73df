/* Poses the real window for the manual's figures. help/make-figures.sh runs it. */
#include "app/widgets/data-files.h"
#include "editor/document/document-file.h"
#include "harness.h"

static void open_example(Ui *ui, const char *file)
{
    g_autofree char *path = data_path(DATA_EXAMPLES, file);
    ui_open(ui, path);
    carom_document_fit_scene(ui->document);
}

static void run_steps(Ui *ui, int steps)
{
    int goal = timeline_position(carom_document_get_timeline(ui->document)) + steps;
    carom_clock_step(carom_document_get_clock(ui->document), steps);
    UI_WAIT(ui, timeline_position(carom_document_get_timeline(ui->document)) == goal);
}

static void shoot(Ui *ui, const char *panel, const char *const *selection, const char *name)
{
    carom_document_select(ui->document, selection);
    gtk_widget_activate_action(GTK_WIDGET(ui->window), "win.show-panel", "s", panel);
    ui_settle(ui);
    ui_screenshot(ui, name);
}

#define IDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void pose_window(Ui *ui)
{
    open_example(ui, "welcome.carom");
    run_steps(ui, 420);
    run_steps(ui, -304);
    shoot(ui, "properties", IDS("ball"), "window");
}

/* The steps of the page, as a reader would follow them. */
static void pose_first_scene(Ui *ui)
{
    ui_look_at(ui, vec2(-4, -0.7), vec2(4, 4));
    ui_key(ui, "s");
    ui_drag(ui, vec2(-3, 0), vec2(3, 0));
    ui_key(ui, "c");
    ui_drag(ui, vec2(0, 3), vec2(0.5, 3));
    ui_enter(ui, "Restitution", "0.8");
    run_steps(ui, 300);
    run_steps(ui, -220);
    ui_click(ui, "Plot Position y");
    ui_key(ui, "v");
    ui_look_at(ui, vec2(-4, -0.7), vec2(4, 3.5));
    ui_screenshot(ui, "first-scene");
}

static void pose_properties(Ui *ui)
{
    open_example(ui, "floating-boats.carom");
    run_steps(ui, 200);
    shoot(ui, "properties", IDS("cork", "wood", "ice"), "properties");
}

static void pose_constraints(Ui *ui)
{
    open_example(ui, "soft-bodies.carom");
    run_steps(ui, 46);
    shoot(ui, "constraints", IDS("soft-2-1", "soft-3-1", "soft-4-1"), "constraints");
}

static void pose_areas(Ui *ui)
{
    open_example(ui, "two-areas.carom");
    run_steps(ui, 45);
    shoot(ui, "areas", IDS("wind"), "areas");
}

static void pose_keys(Ui *ui)
{
    open_example(ui, "moon-lander.carom");
    carom_document_give_input(ui->document, &(Input){.kind = INPUT_KEY_DOWN, .name = "Up"});
    run_steps(ui, 130);
    shoot(ui, "controls", IDS("engine"), "keys");
}

static void pose_timeline(Ui *ui)
{
    open_example(ui, "suspension-car.carom");
    run_steps(ui, 40);
    carom_document_give_input(ui->document, &(Input){.kind = INPUT_KEY_DOWN, .name = "Right"});
    run_steps(ui, 260);
    carom_document_give_input(ui->document, &(Input){.kind = INPUT_KEY_UP, .name = "Right"});
    run_steps(ui, 120);
    run_steps(ui, -220);
    shoot(ui, "properties", IDS("rear-suspension"), "timeline");
}

static void pose_collision(Ui *ui)
{
    open_example(ui, "gjk-and-epa.carom");
    carom_document_select(ui->document, IDS("deep-a", "deep-b"));
    ui_click(ui, "Collision");
    for (int stage = 0; stage < 4; stage++)
        ui_key(ui, "Page_Down");
    ui_screenshot(ui, "collision");
}

static void pose_plots(Ui *ui)
{
    open_example(ui, "springs.carom");
    run_steps(ui, 420);
    run_steps(ui, -190);
    shoot(ui, "properties", IDS("light-spring"), "plots");
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/figures/window", pose_window);
    ui_test_add("/figures/first-scene", pose_first_scene);
    ui_test_add("/figures/properties", pose_properties);
    ui_test_add("/figures/constraints", pose_constraints);
    ui_test_add("/figures/areas", pose_areas);
    ui_test_add("/figures/keys", pose_keys);
    ui_test_add("/figures/timeline", pose_timeline);
    ui_test_add("/figures/collision", pose_collision);
    ui_test_add("/figures/plots", pose_plots);
    return ui_run();
}
