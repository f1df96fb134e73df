/* What games and controllers use of libcarom: handles, states, forces, casts, regions and distances. */
#include <carom.h>
#include <math.h>
#include <stdbool.h>

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-7)

static CaromSimulation *start(void)
{
    g_autoptr(CaromScene) scene = carom_scene_new();
    carom_scene_set_json(scene, "world.gravity", "[0, 0]", NULL);
    return carom_simulation_new(scene);
}

/* With ' for ". */
G_GNUC_PRINTF(1, 2) static char *json(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_strdelimit(text, "'", '"');
}

static void add_body(CaromSimulation *simulation, const char *id, double x, double y, const char *shapes)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *body =
        json("{'id': '%s', 'type': 'body', 'position': [%.17g, %.17g], 'shapes': [%s]}", id, x, y, shapes);
    carom_simulation_add(simulation, body, &error);
    g_assert_no_error(error);
}

static double number(CaromSimulation *simulation, const char *name)
{
    g_autoptr(GError) error = NULL;
    double value = carom_simulation_get_number(simulation, name, &error);
    g_assert_no_error(error);
    return value;
}

static void take_error(GError **error, CaromError code)
{
    g_assert_error(*error, CAROM_ERROR, (int)code);
    g_clear_error(error);
}

/* Takes the ids. */
static void assert_ids(GStrv ids, const char *wanted)
{
    g_autofree char *joined = g_strjoinv(" ", ids);
    g_assert_cmpstr(joined, ==, wanted);
    g_strfreev(ids);
}

#define UNIT_BOX "{'type': 'box', 'size': [1, 1]}"
#define UNIT_CIRCLE "{'type': 'circle', 'radius': 0.5}"

static void test_handle(void)
{
    CaromSimulation *simulation = start();
    add_body(simulation, "box", 3, 0, UNIT_BOX);
    GError *error = NULL;
    g_assert_null(carom_simulation_find_handle(simulation, "box.vz", &error));
    take_error(&error, CAROM_ERROR_UNKNOWN_NAME);
    g_autoptr(CaromHandle) x = carom_simulation_find_handle(simulation, "box.x", NULL);
    g_autoptr(CaromHandle) vx = carom_simulation_find_handle(simulation, "box.vx", NULL);
    g_autoptr(CaromHandle) energy = carom_simulation_find_handle(simulation, "box.energy", NULL);
    g_assert_false(carom_handle_set(energy, 1, &error));
    take_error(&error, CAROM_ERROR_UNKNOWN_NAME);
    g_assert_true(carom_handle_set(vx, 2, NULL));
    carom_simulation_step(simulation, 30, NULL);
    assert_near(carom_handle_get(x), 4);

    g_autoptr(CaromSnapshot) moment = carom_simulation_snapshot(simulation);
    carom_simulation_remove(simulation, "box", NULL);
    add_body(simulation, "heir", 9, 0, UNIT_BOX);
    g_assert_true(isnan(carom_handle_get(x)));
    g_assert_false(carom_handle_set(vx, 1, &error));
    take_error(&error, CAROM_ERROR_UNKNOWN_NAME);
    carom_simulation_restore(simulation, moment);
    g_object_unref(simulation);
    assert_near(carom_handle_get(x), 4);
}

static void test_states(void)
{
    static const char *const keys[] = {"x", "y", "angle", "vx", "vy", "angular_velocity"};
    g_autoptr(CaromSimulation) simulation = start();
    g_autoptr(GBytes) none = carom_simulation_get_states(simulation);
    g_assert_cmpuint(g_bytes_get_size(none), ==, 0);
    add_body(simulation, "first", 0, 0, UNIT_BOX);
    add_body(simulation, "second", 3, 1, "{'type': 'circle', 'radius': 0.5, 'offset': [1, 0]}");
    add_body(simulation, "off", 6, 2, UNIT_BOX);
    carom_simulation_set_json(simulation, "off.enabled", "false", NULL);
    carom_simulation_remove(simulation, "first", NULL);
    carom_simulation_add(simulation, "{\"id\": \"dot\", \"type\": \"particle\", \"velocity\": [1, 2]}", NULL);
    carom_simulation_apply_impulse(simulation, "second", 1, 2, 3, 1, NULL);
    carom_simulation_step(simulation, 5, NULL);

    assert_ids(carom_simulation_list_bodies(simulation), "second dot");
    g_autoptr(GBytes) bytes = carom_simulation_get_states(simulation);
    const double *states = g_bytes_get_data(bytes, NULL);
    g_assert_cmpuint(g_bytes_get_size(bytes), ==, sizeof(double[2][6]));
    for (int i = 0; i < 12; i++) {
        g_autofree char *name = g_strconcat(i < 6 ? "second." : "dot.", keys[i % 6], NULL);
        g_assert_cmpfloat(states[i], ==, number(simulation, name));
    }
}

/* The box is asleep, weighs 1 kg and has an inertia of 1/6. */
static void test_force(gconstpointer quality)
{
    g_autoptr(CaromSimulation) simulation = start();
    carom_simulation_set_json(simulation, "world.quality", quality, NULL);
    add_body(simulation, "box", 0, 0, UNIT_BOX);
    carom_simulation_step(simulation, 60, NULL);
    g_assert_cmpfloat(number(simulation, "box.asleep"), ==, 1);

    g_assert_true(carom_simulation_apply_force(simulation, "box", 40, -60, 5, NULL));
    g_assert_true(carom_simulation_apply_force(simulation, "box", 80, 0, 5, NULL));
    g_autoptr(CaromSnapshot) pushed = carom_simulation_snapshot(simulation);
    for (int round = 0; round < 2; round++) {
        carom_simulation_step(simulation, 1, NULL);
        assert_near(number(simulation, "box.x"), 1.0 / 60);
        carom_simulation_step(simulation, 5, NULL);
        assert_near(number(simulation, "box.vx"), 2);
        assert_near(number(simulation, "box.vy"), -1);
        assert_near(number(simulation, "box.angular_velocity"), 1);
        carom_simulation_restore(simulation, pushed);
    }
    GError *error = NULL;
    g_assert_false(carom_simulation_apply_force(simulation, "bax", 1, 0, 0, &error));
    take_error(&error, CAROM_ERROR_UNKNOWN_NAME);
    g_assert_false(carom_simulation_apply_force(simulation, "world", 1, 0, 0, &error));
    take_error(&error, CAROM_ERROR_INVALID);
    g_assert_false(carom_simulation_apply_force(simulation, "box", 1, 0, NAN, &error));
    take_error(&error, CAROM_ERROR_INVALID);
}

static CaromSimulation *start_row(void)
{
    CaromSimulation *simulation = start();
    add_body(simulation, "zone", 2, 0, "{'type': 'box', 'size': [1, 1], 'sensor': true}");
    add_body(simulation, "ghost", 4, 0, "{'type': 'box', 'size': [1, 1], 'category': 0}");
    add_body(simulation, "near", 6, 0, "{'type': 'circle', 'radius': 0.5, 'category': 2}");
    add_body(simulation, "far", 8, 0, "{'type': 'box', 'size': [1, 1], 'category': 4}");
    return simulation;
}

static void test_masks(void)
{
    static const struct {
        guint32 mask;
        const char *first;
        double x;
        const char *all;
    } cases[] = {{CAROM_MASK_ALL, "ghost", 3.5, "zone ghost near far"},
                 {7, "near", 5.5, "zone near far"},
                 {4, "far", 7.5, "far"},
                 {8, NULL, 10, ""}};
    g_autoptr(CaromSimulation) simulation = start_row();
    g_autofree char *shape = json(UNIT_BOX);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        double fraction, normal;
        g_autofree char *by_ray = carom_simulation_ray_cast_masked(simulation, 0, 0, 10, 0, cases[i].mask,
                                                                   &fraction, &normal, NULL);
        g_assert_cmpstr(by_ray, ==, cases[i].first);
        assert_near(10 * fraction, cases[i].x);
        assert_near(normal, by_ray ? -1 : 0);
        g_autofree char *by_shape = carom_simulation_shape_cast(
            simulation, shape, -0.5, 0, 9.5, 0, cases[i].mask, &fraction, &normal, NULL, NULL);
        g_assert_cmpstr(by_shape, ==, cases[i].first);
        assert_near(10 * fraction, cases[i].x);
        assert_near(normal, by_ray ? -1 : 0);
        assert_ids(carom_simulation_query_box(simulation, -INFINITY, -1, INFINITY, 0, cases[i].mask),
                   cases[i].all);
    }
}

static void test_box_goes_by_outlines(void)
{
    g_autoptr(CaromSimulation) simulation = start_row();
    assert_ids(carom_simulation_query_box(simulation, 6.36, 0.36, 7, 1, CAROM_MASK_ALL), "");
    assert_ids(carom_simulation_query_box(simulation, 6.35, 0.35, 7, 1, CAROM_MASK_ALL), "near");
    assert_ids(carom_simulation_query_box(simulation, 8.1, 0.1, 8.1, 0.1, CAROM_MASK_ALL), "far");
    assert_ids(carom_simulation_query_box(simulation, 5, 0.2, 9, 0.2, CAROM_MASK_ALL), "near far");
    assert_ids(carom_simulation_query_box(simulation, 9, 0, 5, NAN, CAROM_MASK_ALL), "");
}

/* How far a unit box gets. */
static double cast_box(CaromSimulation *simulation, double from_y, double to_x, double to_y)
{
    double fraction;
    g_autofree char *shape = json(UNIT_BOX);
    g_free(carom_simulation_shape_cast(simulation, shape, 0, from_y, to_x, to_y, CAROM_MASK_ALL, &fraction,
                                       NULL, NULL, NULL));
    return fraction;
}

static void test_cast_from_a_floor(void)
{
    g_autoptr(CaromSimulation) simulation = start();
    add_body(simulation, "floor", 0, -0.5, "{'type': 'box', 'size': [20, 1]}");
    add_body(simulation, "ledge", 0, 3, "{'type': 'surface', 'points': [[-2, 0], [2, 0]]}");
    for (int sunk = 0; sunk < 2; sunk++) {
        double y = 0.5 - 0.001 * sunk;
        g_assert_cmpfloat(cast_box(simulation, y, 0, -1), ==, 0);
        g_assert_cmpfloat(cast_box(simulation, y, 5, y), ==, 1);
        g_assert_cmpfloat(cast_box(simulation, y, 0, 9), ==, 1);
    }
    assert_near(cast_box(simulation, 4.5, 0, 0.5), 0.25);
    g_assert_cmpfloat(cast_box(simulation, 4.5, NAN, 0), ==, 1);

    static const char *const refused[] = {"", "null", "{'type': 'circle', 'radius': -1}",
                                          "{'type': 'surface', 'points': [[0, 0], [1, 0]]}"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        GError *error = NULL;
        g_autofree char *shape = json("%s", refused[i]);
        g_assert_null(
            carom_simulation_shape_cast(simulation, shape, 0, 9, 0, 0, 1, NULL, NULL, NULL, &error));
        take_error(&error, CAROM_ERROR_INVALID);
    }
}

static char *random_shape(GRand *random)
{
    static const char *const shapes[] = {
        "'circle', 'radius': 0.7",
        "'box', 'size': [2, 0.3]",
        "'capsule', 'radius': 0.2, 'length': 1.5",
        "'polygon', 'points': [[-1, -1], [1, -1], [1, 1], [0, -0.3], [-1, 1]]",
    };
    const char *shape = shapes[g_rand_int_range(random, 0, G_N_ELEMENTS(shapes))];
    return json("{'type': %s, 'angle': %.17g}", shape, g_rand_double_range(random, 0, 7));
}

static double gap_at(CaromSimulation *simulation, double x, double *normal_x, double *normal_y)
{
    carom_simulation_set_number(simulation, "mover.x", x, NULL);
    return carom_simulation_get_distance(simulation, "target", "mover", NULL, NULL, normal_x, normal_y, NULL);
}

/* A body of the same shape is clear all the way to where the cast stops, and touches there. */
static void test_casts_agree_with_distances(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int hits = 0;
    for (int round = 0; round < 200; round++) {
        g_autoptr(CaromSimulation) simulation = start();
        g_autofree char *target = random_shape(random), *mover = random_shape(random);
        double y = g_rand_double_range(random, -2.5, 2.5), fraction, normal[2], wanted[2];
        add_body(simulation, "target", 5, 0, target);
        g_autofree char *hit = carom_simulation_shape_cast(simulation, mover, 0, y, 10, y, CAROM_MASK_ALL,
                                                           &fraction, &normal[0], &normal[1], NULL);
        add_body(simulation, "mover", 0, y, mover);
        for (int i = 0; i < 20; i++)
            g_assert_cmpfloat(gap_at(simulation, fraction * i / 2, NULL, NULL), >, 0);
        if (hit == NULL)
            continue;
        hits++;
        assert_near(gap_at(simulation, 10 * fraction, NULL, NULL), 0);
        gap_at(simulation, 10 * fraction - 1e-5, &wanted[0], &wanted[1]);
        g_assert_cmpfloat(hypot(normal[0] - wanted[0], normal[1] - wanted[1]), <, 1e-3);
    }
    g_assert_cmpint(hits, >, 80);
    g_assert_cmpint(hits, <, 180);
}

#define DUMBBELL UNIT_BOX ", {'type': 'circle', 'radius': 0.5, 'offset': [2, 0]}"

static void test_distance(void)
{
    g_autoptr(CaromSimulation) simulation = start();
    add_body(simulation, "pair", 0, 0, DUMBBELL);
    add_body(simulation, "ball", 2.48, 0.64, UNIT_CIRCLE);
    double x, y, normal_x, normal_y;
    assert_near(carom_simulation_get_distance(simulation, "pair", "ball", &x, &y, &normal_x, &normal_y, NULL),
                -0.2);
    assert_near(hypot(x - 2.3, y - 0.4), 0);
    assert_near(hypot(normal_x - 0.6, normal_y - 0.8), 0);
    assert_near(
        carom_simulation_get_distance(simulation, "ball", "pair.shapes.0", NULL, NULL, NULL, NULL, NULL),
        hypot(1.98, 0.14) - 0.5);
    assert_near(carom_simulation_get_distance(simulation, "pair.shapes.0", "pair.shapes.1", NULL, NULL, NULL,
                                              NULL, NULL),
                1);
    static const char *const unknown[] = {"pear", "pair.shapes.2", "pair.shapes.-1", "pair.x", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(unknown); i++) {
        GError *error = NULL;
        g_assert_true(
            isnan(carom_simulation_get_distance(simulation, "ball", unknown[i], &x, &y, NULL, NULL, &error)));
        take_error(&error, CAROM_ERROR_UNKNOWN_NAME);
    }
}

/* The ball crosses the sensor, which is shape 2, and bounces off shape 1. */
static void test_event_shapes(void)
{
    g_autoptr(CaromSimulation) simulation = start();
    add_body(simulation, "pair", 0, 0,
             DUMBBELL ", {'type': 'circle', 'radius': 0.1, 'offset': [2, 2], 'sensor': true}");
    add_body(simulation, "ball", 2, 3, "{'type': 'circle', 'radius': 0.5, 'restitution': 0.2}");
    carom_simulation_set_json(simulation, "pair.motion", "static", NULL);
    carom_simulation_set_number(simulation, "ball.vy", -4, NULL);
    carom_simulation_step(simulation, 45, NULL);
    g_autoptr(GPtrArray) events = carom_simulation_list_events(simulation);
    g_assert_cmpuint(events->len, ==, 4);
    for (guint i = 0; i < events->len; i++) {
        int shapes[2];
        carom_event_get_shapes(events->pdata[i], &shapes[0], &shapes[1]);
        bool pair_is_b = g_str_equal(carom_event_get_b(events->pdata[i]), "pair");
        g_assert_cmpint(shapes[pair_is_b], ==, i < 2 ? 2 : 1);
        g_assert_cmpint(shapes[!pair_is_b], ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/controller/handle", test_handle);
    g_test_add_func("/controller/states", test_states);
    g_test_add_data_func("/controller/force/precise", "precise", test_force);
    g_test_add_data_func("/controller/force/fast", "fast", test_force);
    g_test_add_func("/controller/masks", test_masks);
    g_test_add_func("/controller/box", test_box_goes_by_outlines);
    g_test_add_func("/controller/cast-from-a-floor", test_cast_from_a_floor);
    g_test_add_func("/controller/casts-and-distances", test_casts_agree_with_distances);
    g_test_add_func("/controller/distance", test_distance);
    g_test_add_func("/controller/event-shapes", test_event_shapes);
    return g_test_run();
}
