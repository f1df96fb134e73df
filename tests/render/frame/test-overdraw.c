/* Shapes that lie under many others are not painted, and the picture does not show it. */
#include "../fixtures.h"

#include "render/paint/overdraw.h"

static const Camera camera = {.width = 400, .height = 300, .scale = 100};

static int count_admitted(const Convex *outline, int copies, double scatter)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(Overdraw) overdraw = {&camera};
    int admitted = 0;
    for (int i = 0; i < copies; i++) {
        Vec2 shift = {g_rand_double_range(random, -1, 1), g_rand_double_range(random, -1, 1)};
        admitted += overdraw_admits(&overdraw, outline, pose_make(vec2_scale(shift, scatter), 0.7));
    }
    return admitted;
}

static void test_work_is_bounded(void)
{
    static const Vec2 hook[] = {{-1, -1}, {1, -1}, {1, 1}, {0.5, 1}, {0.5, 0}, {-1, 0}};
    const Convex outlines[] = {{hook, NULL, 1, 1}, {hook, NULL, 2, 0.5}, {hook, NULL, 3}, {hook, NULL, 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(outlines); i++) {
        g_assert_cmpint(count_admitted(&outlines[i], 12, 0), ==, 12);
        g_assert_cmpint(count_admitted(&outlines[i], 5000, 0), <, 100);
        g_assert_cmpint(count_admitted(&outlines[i], 5000, 0.1), <, 500);
    }
}

/* Their boxes pile up, and they do not. */
static void test_spokes_all_show(void)
{
    static const Vec2 rod[] = {{-1.4, -0.02}, {1.4, -0.02}, {1.4, 0.02}, {-1.4, 0.02}};
    g_auto(Overdraw) overdraw = {&camera};
    for (int i = 0; i < 100; i++)
        g_assert_true(
            overdraw_admits(&overdraw, &(Convex){rod, NULL, 4}, pose_make(vec2(0, 0), i * G_PI / 100)));
    g_assert_nonnull(overdraw.depths);
}

/* A stack of copies, blue but for the last, over a green box that sticks out to its right. */
static cairo_surface_t *picture_of_stack(const char *members, int copies)
{
    g_autoptr(GString) objects =
        g_string_new("{'id': 'under', 'type': 'body', 'color': '#00ff00', 'position': [1, 0], "
                     "'shapes': [{'type': 'box', 'size': [1, 1]}]}");
    for (int i = 0; i < copies; i++)
        g_string_append_printf(objects, ", {'id': 'c%d', 'color': '%s', %s}", i,
                               i == copies - 1 ? "#ff0000" : "#0000ff", members);
    g_autoptr(Scene) scene = scene_of(objects->str);
    g_autoptr(Simulation) simulation = simulation_new(scene);
    return picture_of(NULL, &(Frame){simulation}, camera, LAYER_BACKGROUND);
}

static void test_the_top_one_shows(void)
{
    const char *const kinds[] = {"'type': 'particle', 'radius': 1",
                                 "'type': 'body', 'shapes': [{'type': 'box', 'size': [2, 2]}]"};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autoptr(cairo_surface_t) many = picture_of_stack(kinds[i], 300);
        g_assert_cmphex(pixel_at(many, vec2(160, 120)), ==, 0xff0000);
        g_assert_cmphex(pixel_at(many, vec2(330, 150)), ==, 0x00ff00);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/overdraw/work-is-bounded", test_work_is_bounded);
    g_test_add_func("/overdraw/spokes-all-show", test_spokes_all_show);
    g_test_add_func("/overdraw/the-top-one-shows", test_the_top_one_shows);
    return g_test_run();
}
