/* Times the editor's answers in scenes of 10,000 objects, at the start and during a run. */
#include "desk.h"

#include "editor/document/document-file.h"
#include "editor/operations/build.h"
#include "editor/operations/generators.h"
#include "scene/poses.h"

#include <time.h>

enum {
    OBJECTS = 10000,
    ROUNDS = 5,
};

static Scene *make_pile(void)
{
    Scene *scene = scene_new();
    for (int i = 0; i < OBJECTS; i++) {
        int column = i % 100, row = i / 100;
        Shape shape = {i % 2 ? SHAPE_BOX : SHAPE_CIRCLE, .radius = 0.25, .size = {0.5, 0.5}};
        build_body(scene, &shape, pose_make(vec2(0.5 * column, 0.5 * row), 0));
    }
    return scene;
}

/* 58 by 58 particles, and twice as many links. */
static Scene *make_cloth(void)
{
    Scene *scene = scene_new();
    generate_cloth(scene, (Aabb){{0, 0}, {28.5, 28.5}}, 0.5);
    scene_resolve(scene);
    return scene;
}

static const char *first_id(Desk *desk)
{
    return scene_object(carom_document_get_scene(desk->document), 1)->id;
}

/* The feedback alone: bench-canvas times the scene under it. */
static void paint(Desk *desk)
{
    const Camera *camera = carom_document_get_camera(desk->document);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, camera->width, camera->height);
    Painter painter = {cairo_create(surface), *camera, theme_make(false, false)};
    carom_toolbox_draw(desk->toolbox, &painter);
    cairo_destroy(painter.cr);
    cairo_surface_destroy(surface);
}

static void hover(Desk *desk)
{
    desk_move(desk, vec2(5, 5));
    paint(desk);
}

static void click(Desk *desk)
{
    desk_click(desk, vec2(5, 5));
    paint(desk);
}

static void select_all(Desk *desk)
{
    command_run(desk->document, "select-all");
    paint(desk);
    desk_select(desk, "");
}

static void edit(Desk *desk)
{
    g_autofree char *name = g_strconcat(first_id(desk), ".restitution", NULL);
    desk_set(desk, name, "0.5", NULL);
}

static void undo(Desk *desk)
{
    carom_document_undo(desk->document);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const char *name, const Scene *scene, int steps)
{
    static void (*const answers[])(Desk * desk) = {hover, click, select_all, edit, undo};
    g_autoptr(Desk) desk = desk_new();
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    commands_add_actions(G_ACTION_MAP(actions), desk->document);
    carom_document_start_over(desk->document, scene);
    desk_run(desk, steps);

    double times[G_N_ELEMENTS(answers)][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
            clock_t start = clock();
            answers[i](desk);
            times[i][round] = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        }
    }
    g_print("%-8s %8d %6d", name, scene_count(scene), steps);
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        qsort(times[i], ROUNDS, sizeof(double), compare_times);
        g_print(" %10.1f", times[i][ROUNDS / 2]);
    }
    g_print("\n");
}

int main(void)
{
    g_autoptr(Scene) pile = make_pile(), cloth = make_cloth();
    g_print("Milliseconds of processor time, the median of %d; the target is 50.\n", ROUNDS);
    g_print("%-8s %8s %6s %10s %10s %10s %10s %10s\n", "scene", "objects", "step", "hover", "click",
            "select all", "edit", "undo");
    for (int steps = 0; steps <= 2; steps += 2) {
        measure("bodies", pile, steps);
        measure("cloth", cloth, steps);
    }
    return 0;
}
