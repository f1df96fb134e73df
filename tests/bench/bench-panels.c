/* What the panels add to a selection or an edit in a scene of 10,000 objects: each is timed up to the next
 * frame, in processor time, with the panels showing and with them folded away. */
#include "editor/commands/commands.h"
#include "editor/operations/subject.h"
#include "harness.h"

#include <time.h>

enum {
    COLUMNS = 100,
    BODIES = 5000,
    PARTICLES = 2500, /* and as many links */
    ROUNDS = 7,
};

static void open_large_scene(Ui *ui)
{
    g_autoptr(GString) json = g_string_new("{'format': 'carom-scene', 'version': 1, 'objects': [");
    for (int i = 0; i < BODIES; i++)
        g_string_append_printf(json,
                               "%s{'id': 'b%d', 'type': 'body', 'position': [%d, %d],"
                               " 'shapes': [{'type': 'circle', 'radius': 0.4}]}",
                               i ? "," : "", i, i % COLUMNS, i / COLUMNS);
    for (int i = 0; i < PARTICLES; i++)
        g_string_append_printf(json,
                               ",{'id': 'p%d', 'type': 'particle', 'position': [%d, %d]},"
                               "{'id': 'l%d', 'type': 'link', 'a': 'p%d', 'b': 'p%d'}",
                               i, i % COLUMNS, -2 - i / COLUMNS, i, i, i ^ 1);
    g_string_append(json, "]}");
    ui_open_text(ui, json->str);
    ui_look_at(ui, vec2(0, 0), vec2(12, 9));
}

static void select_body(Ui *ui, int round)
{
    g_autofree char *id = g_strdup_printf("b%d", round * 700);
    carom_document_select_one(ui->document, id);
}

static void select_link(Ui *ui, int round)
{
    carom_document_select_one(ui->document, "l7");
}

static void select_all(Ui *ui, int round)
{
    command_run(ui->document, "select-all");
}

static void set_on_selected(Ui *ui, const char *type, const char *key, double number)
{
    g_autoptr(GPtrArray) objects = g_ptr_array_new();
    for (const char *const *id = carom_document_get_selection(ui->document); *id; id++) {
        const Object *object = subject_look_up(ui->document, *id);
        if (g_str_equal(object_type(object), type))
            g_ptr_array_add(objects, (gpointer)object);
    }
    g_autoptr(Subject) subject = subject_new(ui->document);
    subject_show(subject, (const Object *const *)objects->pdata, objects->len, ALL_SHAPES);
    subject_set_part(subject, property_find(subject_rows(subject), key), 0, number, CHANGE_ONCE, NULL);
}

static void edit_bodies(Ui *ui, int round)
{
    set_on_selected(ui, "body", "restitution", 0.1 * (round + 1));
}

static void edit_links(Ui *ui, int round)
{
    set_on_selected(ui, "link", "stiffness", 0.1 * (round + 1));
}

static void make_group(Ui *ui, int round)
{
    command_run(ui->document, "group");
}

static void group_all(Ui *ui, int round)
{
    if (!scene_find(carom_document_get_scene(ui->document), "group1")) {
        select_all(ui, round);
        make_group(ui, round);
    }
    select_body(ui, round);
}

static void select_group(Ui *ui, int round)
{
    carom_document_select_one(ui->document, "group1");
}

typedef struct {
    const char *name;
    const char *page;
    void (*prepare)(Ui *ui, int round);
    void (*act)(Ui *ui, int round);
} Case;

static const Case cases[] = {
    {"select a body, far down the list", "properties", select_link, select_body},
    {"edit one body", "properties", select_body, edit_bodies},
    {"select all", "properties", select_link, select_all},
    {"edit 5,000 bodies", "properties", select_all, edit_bodies},
    {"edit 2,500 links", "constraints", select_all, edit_links},
    {"group all", "properties", select_all, make_group},
    {"select that group", "properties", group_all, select_group},
    {"edit one of its members", "properties", group_all, edit_bodies},
};

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_milliseconds(Ui *ui, const Case *test)
{
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        test->prepare(ui, round);
        ui_settle(ui);
        clock_t start = clock();
        test->act(ui, round);
        ui_settle(ui);
        times[round] = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        carom_document_undo(ui->document);
    }
    qsort(times, ROUNDS, sizeof *times, compare_doubles);
    return times[ROUNDS / 2];
}

static void toggle_panels(Ui *ui)
{
    gtk_widget_activate_action(GTK_WIDGET(ui->window), "win.show-objects", NULL);
    gtk_widget_activate_action(GTK_WIDGET(ui->window), "win.show-side-panel", NULL);
}

static void bench_panels(Ui *ui)
{
    open_large_scene(ui);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        gtk_widget_activate_action(GTK_WIDGET(ui->window), "win.show-panel", "s", cases[i].page);
        double shown = median_milliseconds(ui, &cases[i]);
        toggle_panels(ui);
        double folded = median_milliseconds(ui, &cases[i]);
        toggle_panels(ui);
        g_print("%-34s %6.1f ms, %.2f× the %.1f ms without panels\n", cases[i].name, shown, shown / folded,
                folded);
    }
}

int main(int argc, char **argv)
{
    ui_init(&argc, &argv);
    ui_test_add("/bench/panels", bench_panels);
    return ui_run();
}
