/* Meters and dials never cover one another, and are picked and turned where they are drawn. */
#include "../fixtures.h"

#include "render/classes/dial.h"
#include "render/objects/extent.h"
#include "render/objects/legend-layout.h"

static Scene *random_cards(GRand *random, int count)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(objects,
                               "%s{'id': 'c%d', 'type': '%s', 'value': 'world.rate', 'position': [%d, %d]}",
                               i > 0 ? "," : "", i, g_rand_boolean(random) ? "meter" : "dial",
                               g_rand_int_range(random, -4, 4), g_rand_int_range(random, -3, 3));
    return scene_of(objects->str);
}

static void test_no_overlap(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < 200; round++) {
        Aabb cards[20];
        int count = g_rand_int_range(random, 2, G_N_ELEMENTS(cards));
        g_autoptr(Scene) scene = random_cards(random, count);
        g_autoptr(Simulation) simulation = simulation_new(scene);
        Painter painter = {
            NULL, camera_make(g_rand_int_range(random, 300, 1500), g_rand_int_range(random, 200, 900)),
            theme_make(false, false)};
        painter.camera.scale = exp(g_rand_double_range(random, 0, 6));
        painter.theme.text_scale = round % 2 ? 1 : 1.25;
        for (int i = 0; i < count; i++) {
            cards[i] = shown_pixels(&painter, simulation, scene_object(scene, i));
            for (int k = 0; k < i; k++)
                g_assert_false(aabb_overlaps(cards[i], cards[k]));
        }
    }
}

static void test_edge_cuts_none_off(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (int round = 0; round < 200; round++) {
        g_autoptr(Scene) scene = random_cards(random, g_rand_int_range(random, 1, 6));
        g_autoptr(Simulation) simulation = simulation_new(scene);
        double width = g_rand_int_range(random, 250, 900);
        Painter painter = {
            NULL, {.width = width, .height = 1500, .scale = width / 8}, theme_make(false, false)};
        for (int i = 0; i < scene_count(scene); i++) {
            Aabb card = shown_pixels(&painter, simulation, scene_object(scene, i));
            g_assert_true(card.low.x >= 0 && card.high.x <= width);
        }
    }
}

#define TWO_DIALS                                                                                         \
    "{'id': 'lower', 'type': 'dial', 'position': [-1, 0], 'value': 'world.rate', 'low': 10, 'high': 30, " \
    "'color': '#ff0000'},"                                                                                \
    "{'id': 'upper', 'type': 'dial', 'position': [-1, 1], 'value': 'world.rate'}"

static void test_room_leaves_them_alone(void)
{
    g_autoptr(Scene) scene = scene_of(TWO_DIALS);
    g_autoptr(Simulation) simulation = simulation_new(scene);
    Painter painter = {NULL, {.width = 800, .height = 600, .scale = 100}, theme_make(false, false)};
    Aabb card = shown_pixels(&painter, simulation, scene_find(scene, "lower"));
    g_assert_true(vec2_equal(card.low, vec2(300, 300)) && vec2_equal(card.high, vec2(500, 350)));
}

static void test_dial_that_made_way(void)
{
    g_autoptr(Scene) scene = scene_of(TWO_DIALS);
    g_autoptr(Simulation) simulation = simulation_new(scene);
    const Object *dial = scene_find(scene, "lower");
    Painter painter = {NULL, {.width = 400, .height = 300, .scale = 5}, theme_make(false, false)};
    Aabb track = dial_track_pixels(&painter, simulation, dial);
    g_assert_cmpfloat(track.low.y, >, shown_pixels(&painter, simulation, scene_find(scene, "upper")).high.y);
    g_assert_cmpfloat(dial_value_at(&painter, simulation, dial, track.low), ==, 10);
    g_assert_cmpfloat(dial_value_at(&painter, simulation, dial, aabb_center(track)), ==, 20);
    g_assert_cmpfloat(dial_value_at(&painter, simulation, dial, track.high), ==, 30);

    g_autoptr(cairo_surface_t) picture =
        picture_of(NULL, &(Frame){simulation}, painter.camera, LAYER_BACKGROUND);
    g_assert_cmphex(pixel_at(picture, vec2_sub(aabb_center(track), vec2(0, 2))), ==, 0xff0000);
}

static void test_legend_covers_none(void)
{
    g_autoptr(Scene) scene =
        scene_of("{'id': 'ship', 'type': 'particle'},"
                 "{'id': 'engine', 'type': 'thruster', 'targets': ['ship'], 'key': 'Up'},"
                 "{'id': 'gauge', 'type': 'meter', 'position': [-3.8, 2.8], 'value': 'ship.y'}");
    g_autoptr(Simulation) simulation = simulation_new(scene);
    Painter painter = {NULL, {.width = 800, .height = 600, .scale = 100}, theme_make(false, false)};
    g_auto(Legend) legend = legend_lay_out(&painter, simulation);
    g_assert_true(aabb_contains(legend.card, (Aabb){{20, 20}, {20, 20}}));
    g_assert_false(
        aabb_overlaps(legend.card, shown_pixels(&painter, simulation, scene_find(scene, "gauge"))));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cards/no-overlap", test_no_overlap);
    g_test_add_func("/cards/edge-cuts-none-off", test_edge_cuts_none_off);
    g_test_add_func("/cards/room-leaves-them-alone", test_room_leaves_them_alone);
    g_test_add_func("/cards/dial-that-made-way", test_dial_that_made_way);
    g_test_add_func("/cards/legend-covers-none", test_legend_covers_none);
    return g_test_run();
}
