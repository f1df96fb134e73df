/* A world that changes in place: what each change wakes, what sensors tell of it, and what it keeps. */
#include "sample.h"

#include "formats/carom/value-json.h"
#include "formats/files/scene-file.h"
#include "scene/references.h"

#define BOX(width, height) "'shapes': [{'type': 'box', 'size': [" #width ", " #height "]}]"
#define BODY(id, x, y, rest) "{'id': '" id "', 'type': 'body', 'position': [" #x ", " #y "], " rest "}"
#define STATIC "'motion': 'static', "
#define FLOOR BODY("floor", 0, -0.5, STATIC BOX(100, 1))
#define ZONE BODY("zone", 0, 0.5, STATIC "'shapes': [{'type': 'box', 'size': [2, 2], 'sensor': true}]")

static void end_edit(Simulation *simulation, LiveEdit edit, const GError *error)
{
    g_assert_no_error(error);
    simulation_end_edit(simulation, edit);
    world_validate(simulation_world(simulation));
}

static void set(Simulation *simulation, const char *name, const char *value)
{
    g_autoptr(GError) error = NULL;
    LiveEdit edit = simulation_begin_edit(simulation);
    scene_set_text(edit.scene, name, value, &error);
    end_edit(simulation, edit, error);
}

static void add(Simulation *simulation, const char *object)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *json = g_strdelimit(g_strdup(object), "'", '"');
    LiveEdit edit = simulation_begin_edit(simulation);
    scene_add_text(edit.scene, json, &error);
    end_edit(simulation, edit, error);
}

static void remove_object(Simulation *simulation, const char *id)
{
    LiveEdit edit = simulation_begin_edit(simulation);
    scene_remove_with_dependants(edit.scene, (const char *const[]){id, NULL});
    end_edit(simulation, edit, NULL);
}

static void place(Simulation *simulation, const char *id, double x, double y)
{
    simulation_apply(simulation, &(Input){INPUT_PLACE, id, .kinematics = {{x, y}}});
    world_validate(simulation_world(simulation));
}

static void run(Simulation *simulation, int steps)
{
    for (int i = 0; i < steps; i++) {
        simulation_step(simulation);
        world_validate(simulation_world(simulation));
    }
}

static Simulation *start(const char *world, const char *objects)
{
    g_autoptr(Scene) scene = sample_scene(world, objects);
    return simulation_new(scene);
}

/* Asleep: a stack of two, a box on a shelf, a hanging bob and a box by itself. */
static Simulation *start_at_rest(const char *quality)
{
    g_autofree char *world = g_strdup_printf("'quality': '%s'", quality);
    /* clang-format off */
    Simulation *simulation = start(world,
        FLOOR ","
        BODY("low", 0, 0.5, BOX(1, 1)) ","
        BODY("high", 0, 1.5, BOX(1, 1)) ","
        BODY("shelf", 5, 2, STATIC BOX(2, 1)) ","
        BODY("jar", 5, 3, BOX(1, 1)) ","
        BODY("bob", 10, 2, BOX(1, 1)) ","
        BODY("far", 20, 0.5, BOX(1, 1)) ","
        "{'id': 'rod', 'type': 'rod', 'b': 'bob', 'anchor_a': [10, 5]}");
    /* clang-format on */
    run(simulation, 120);
    g_assert_cmpfloat(sample_read(simulation, "world.awake"), ==, 0);
    return simulation;
}

static void assert_awake(const Simulation *simulation, const char *wanted)
{
    g_autoptr(GString) awake = g_string_new(NULL);
    const Scene *scene = simulation_scene(simulation);
    for (int i = 0; i < scene_count(scene); i++)
        if (object_is_dynamic(scene_object(scene, i)) && simulation_index_at(simulation, i) != NO_BODY &&
            !world_body_is_asleep(simulation_world(simulation), simulation_index_at(simulation, i)))
            g_string_append_printf(awake, awake->len > 0 ? " %s" : "%s", scene_object(scene, i)->id);
    g_assert_cmpstr(awake->str, ==, wanted);
}

/* Each case is a property to set, an object to add or an id to remove. */
static void test_wakes_what_it_touches(gconstpointer quality)
{
    static const struct {
        const char *what, *value, *awake;
        const char *watched;
        double after_a_second;
    } cases[] = {
        {"low", NULL, "high", "high.y", 0.5},
        {"low.shapes.0.size", "[1, 0.5]", "low high", "high.y", 1},
        {"low.enabled", "false", "high", "high.y", 0.5},
        {"shelf", NULL, "jar", "jar.y", 0.5},
        {"shelf.shapes.0.size", "[2, 0.5]", "jar", "jar.y", 2.75},
        {"shelf.position", "[-5, 2]", "jar", "jar.y", 0.5},
        {"shelf.motion", "dynamic", "shelf jar", "shelf.y", 0.5},
        {"shelf.mask", "0", "jar", "jar.y", 0.5},
        {"rod", NULL, "bob", "bob.y", 0.5},
        {"rod.length", "2", "bob", "bob.y", 3},
        {"jar.mass", "7", "jar", "jar.normal_force", 7 * 9.81},
        {"high.position", "[20, 1.5]", "low high far", "high.y", 1.5},
        {"far.color", "#102030", "", "far.y", 0.5},
        {"floor.kinetic_friction", "1", "low high far", "far.y", 0.5},
        {BODY("new", -9, 0.5, BOX(1, 1)), NULL, "new", "new.y", 0.5},
        {BODY("wall", -9, 0.5, STATIC BOX(1, 1)), NULL, "", "far.y", 0.5},
        {"{'id': 'tie', 'type': 'rod', 'a': 'floor', 'b': 'bob'}", NULL, "bob", "bob.y", 2},
        {"{'id': 'jet', 'type': 'thruster', 'targets': ['far'], 'direction': [0, 1], 'force': 10.81}", NULL,
         "far", "far.y", 1},
        {"{'id': 'draught', 'type': 'area', 'kind': 'push', 'position': [20, 2], 'acceleration': [0, 10.81], "
         "'shape': {'type': 'box', 'size': [3, 6]}}",
         NULL, "far", "far.y", 1},
    };
    g_autoptr(Simulation) resting = start_at_rest(quality);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].what);
        g_autoptr(Simulation) simulation = simulation_copy(resting);
        if (cases[i].value != NULL)
            set(simulation, cases[i].what, cases[i].value);
        else
            (cases[i].what[0] == '{' ? add : remove_object)(simulation, cases[i].what);
        assert_awake(simulation, cases[i].awake);
        run(simulation, 60);
        double wanted = cases[i].after_a_second;
        g_assert_cmpfloat_with_epsilon(sample_read(simulation, cases[i].watched), wanted,
                                       0.02 * MAX(wanted, 1));
    }
    assert_awake(resting, "");
}

static void test_what_floats_wakes_when_its_water_goes(void)
{
    for (int moved = 0; moved < 2; moved++) {
        g_autoptr(Simulation) simulation =
            start("", BODY("tank", 0, -9, STATIC BOX(1, 1)) "," BODY(
                          "cork", 0, 0, BOX(1, 1)) ","
                                                   "{'id': 'pond', 'type': 'area', 'kind': 'water', "
                                                   "'follows': 'tank', 'position': [0, 7], "
                                                   "'shape': {'type': 'box', 'size': [4, 4]}}");
        run(simulation, 60);
        assert_awake(simulation, "");
        if (moved)
            place(simulation, "tank", 30, 0);
        else
            remove_object(simulation, "pond");
        run(simulation, 60);
        g_assert_cmpfloat_with_epsilon(sample_read(simulation, "cork.vy"), -9.81, 1e-3);
    }
}

static void test_new_wall_stops_a_bullet(gconstpointer quality)
{
    g_autofree char *world = g_strdup_printf("'gravity': [0, 0], 'quality': '%s'", (const char *)quality);
    g_autoptr(Simulation) simulation =
        start(world, BODY("bullet", 0, 0, "'velocity': [300, 0], " BOX(0.1, 0.1)));
    add(simulation, BODY("wall", 0.5, 0, STATIC BOX(0.05, 4)));
    run(simulation, 3);
    g_assert_cmpfloat(sample_read(simulation, "bullet.x"), <, 0.5);
}

/* Boxes that tumble into a heap, 30 m from a weight that a weld holds above another. */
static Simulation *start_heap(void)
{
    Simulation *simulation = start(
        "",
        FLOOR "," BODY("post", 30, 0.5, BOX(1, 1)) "," BODY(
            "weight", 30, 3,
            BOX(1, 1)) ","
                       "{'id': 'glue', 'type': 'weld', 'a': 'post', 'b': 'weight', 'anchor_a': [0, 2.5]}");
    for (int i = 0; i < 12; i++) {
        g_autofree char *box = g_strdup_printf(
            "{'id': 'b%d', 'type': 'body', 'position': [%g, %g], 'angle': %d, " BOX(0.6, 0.4) "}", i,
            0.3 * (i % 3), 0.5 + 0.75 * i, i);
        add(simulation, box);
    }
    return simulation;
}

static void disturb_far_away(Simulation *simulation, int step)
{
    if (step == 40)
        set(simulation, "glue.breaking_force", "1");
    else if (step == 50)
        add(simulation, BODY("new", 33, 0.5, BOX(1, 1)));
    else if (step == 60)
        set(simulation, "post.shapes.0.size", "[1, 0.8]");
    else if (step == 70)
        simulation_apply(simulation, &(Input){INPUT_IMPULSE, "new", {33, 0.5}, {-3, 1}});
    else if (step == 80)
        place(simulation, "new", 28, 0.5);
    else if (step == 90)
        remove_object(simulation, "post");
}

static void test_distant_island_keeps_its_bits(void)
{
    g_autoptr(Simulation) quiet = start_heap();
    g_autoptr(Simulation) busy = start_heap();
    for (int step = 0; step < 120; step++) {
        disturb_far_away(busy, step);
        run(quiet, 1);
        run(busy, 1);
        if (step == 45)
            g_assert_cmpfloat(sample_read(busy, "glue.broken"), ==, 1);
        for (int i = 0; i < 12; i++) {
            g_autofree char *name = g_strdup_printf("b%d.angle", i);
            if (sample_read(busy, name) != sample_read(quiet, name))
                g_error("%s differs after step %d", name, step);
        }
    }
    g_assert_cmpfloat(sample_read(quiet, "b11.asleep"), ==, 0);
}

/* The weld had kept them from colliding. */
static void test_ends_of_broken_joint_collide(void)
{
    g_autoptr(Simulation) simulation = start_heap();
    set(simulation, "weight.y", "1.51");
    set(simulation, "glue.anchor_a", "[0, 1.01]");
    set(simulation, "glue.breaking_force", "1");
    run(simulation, 60);
    g_assert_cmpfloat(sample_read(simulation, "glue.broken"), ==, 1);
    g_assert_cmpfloat_with_epsilon(sample_read(simulation, "weight.y"), 1.5, 0.01);
}

static PieceIndex piece_of(const Simulation *simulation, const char *id)
{
    return world_body_pieces(simulation_world(simulation), simulation_find_body(simulation, id)).first;
}

static bool corner_snags(const Simulation *simulation)
{
    Manifold manifold = world_trace_pieces(simulation_world(simulation), piece_of(simulation, "tile"),
                                           piece_of(simulation, "ball"), NULL, NULL);
    return manifold.count > 0 && fabs(manifold.normal.x) > 0.05;
}

/* The ball has sunk a little below the tile's top, and leans on its corner. */
static void test_seams_follow_the_tiles(void)
{
    g_autoptr(Simulation) simulation =
        start("", BODY("tile", 0.5, -0.5, STATIC BOX(1, 1)) "," BODY(
                      "ball", -0.1, 0.48, "'shapes': [{'type': 'circle', 'radius': 0.5}]"));
    g_assert_true(corner_snags(simulation));
    add(simulation, BODY("next", -0.5, -0.5, STATIC BOX(1, 1)));
    g_assert_false(corner_snags(simulation));
    place(simulation, "next", -5, -0.5);
    g_assert_true(corner_snags(simulation));
    place(simulation, "next", -0.5, -0.5);
    g_assert_false(corner_snags(simulation));
    remove_object(simulation, "next");
    g_assert_true(corner_snags(simulation));
}

/* Takes a step. `wanted` has + for an entry and - for a departure, each with the visitor's id. */
static void assert_told(Simulation *simulation, const char *wanted)
{
    run(simulation, 1);
    g_autoptr(GString) told = g_string_new(NULL);
    int count;
    const WorldEvent *events = world_events(simulation_world(simulation), &count);
    for (const WorldEvent *event = events; count-- > 0; event++) {
        if (event->kind != EVENT_SENSOR_ENTERED && event->kind != EVENT_SENSOR_LEFT)
            continue;
        g_assert_cmpstr(simulation_event_object(simulation, event->body_a)->id, ==, "zone");
        g_string_append_c(told, event->kind == EVENT_SENSOR_ENTERED ? '+' : '-');
        g_string_append(told, simulation_event_object(simulation, event->body_b)->id);
    }
    g_assert_cmpstr(told->str, ==, wanted);
}

static void test_sensors_pair_up(void)
{
    g_autoptr(Simulation) simulation = start("", FLOOR "," ZONE "," BODY("first", 0, 0.25, BOX(0.5, 0.5)));
    g_assert_cmpfloat(sample_read(simulation, "zone.inside"), ==, 1);
    assert_told(simulation, "+first");
    run(simulation, 60);
    assert_awake(simulation, "");
    add(simulation, BODY("second", 0.7, 0.25, BOX(0.5, 0.5)));
    g_assert_cmpfloat(sample_read(simulation, "zone.inside"), ==, 2);
    assert_told(simulation, "+second");
    set(simulation, "second.mass", "3");
    assert_told(simulation, "");
    place(simulation, "first", 9, 0.25);
    assert_told(simulation, "-first");
    place(simulation, "first", 0, 0.25);
    assert_told(simulation, "+first");

    remove_object(simulation, "second");
    add(simulation, BODY("third", 9, 0.25, BOX(0.5, 0.5)));
    g_assert_cmpfloat(sample_read(simulation, "zone.inside"), ==, 1);
    assert_told(simulation, "-second");
    run(simulation, 60);
    place(simulation, "zone", 9, 0.5);
    assert_awake(simulation, "");
    assert_told(simulation, "-first+third");
    remove_object(simulation, "zone");
    assert_told(simulation, "-third");
}

/* Whoever follows the events by id must end with it inside, whichever of its two slots is the lower. */
static void test_id_leaves_before_it_enters_again(void)
{
    g_autoptr(Simulation) simulation = start("", FLOOR "," ZONE "," BODY("coin", 0, 0.25, BOX(0.5, 0.5)));
    assert_told(simulation, "+coin");
    for (int round = 0; round < 4; round++) {
        remove_object(simulation, "coin");
        add(simulation, BODY("coin", 0, 0.25, BOX(0.5, 0.5)));
        assert_told(simulation, "-coin+coin");
        assert_told(simulation, "");
    }
}

static void test_sensor_sees_what_starts_on_its_way_out(void)
{
    g_autoptr(Simulation) simulation =
        start("", ZONE "," BODY("dart", 0, 0, "'velocity': [500, 0], " BOX(0.1, 0.1)));
    assert_told(simulation, "+dart-dart");
}

static void add_set_of_objects(Simulation *simulation, int number)
{
    static const char *const objects[] = {
        "{'id': 'b#', 'type': 'body', 'position': [0, 1], 'shapes': [{'type': 'circle', 'radius': 0.#}, "
        "{'type': 'polygon', 'points': [[0, 0], [1, 0], [1, 1], [0.5, 0.2], [0, 1]]}]}",
        "{'id': 't#', 'type': 'body', 'motion': 'static', 'position': [50.5, -0.5], " BOX(1, 1) "}",
        "{'id': 'p#', 'type': 'particle', 'position': [#, 3]}",
        "{'id': 'l#', 'type': 'link', 'a': 'b#', 'b': 'p#', 'solid': true}",
        "{'id': 'h#', 'type': 'hinge', 'a': 'floor', 'b': 'b#', 'anchor_a': [0, 1.5], 'motor_max': 1}",
        "{'id': 'd#', 'type': 'drive', 'targets': ['h#']}",
        "{'id': 'a#', 'type': 'area', 'kind': 'wind', 'follows': 'b#', 'shape': {'type': 'circle', 'radius': "
        "1}}",
    };
    g_autofree char *digits = g_strdup_printf("%d", number % 7 + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++) {
        g_autoptr(GString) text = g_string_new(objects[i]);
        g_string_replace(text, "#", digits, 0);
        add(simulation, text->str);
    }
}

static void test_memory_stays_flat(void)
{
    g_autoptr(Simulation) simulation = start("'quality': 'fast'", FLOOR "," ZONE);
    size_t early = 0;
    for (int round = 0; round < 700; round++) {
        add_set_of_objects(simulation, round);
        for (const char *kind = "abtp"; round >= 3 && *kind != '\0'; kind++)
            remove_object(simulation, (char[]){*kind, (char)('1' + (round - 3) % 7), '\0'});
        run(simulation, 1);
        early = round == 100 ? world_cost(simulation_world(simulation)).bytes : early;
    }
    g_assert_cmpint(world_body_count(simulation_world(simulation)), <, 20);
    g_assert_cmpuint(world_cost(simulation_world(simulation)).bytes, <, early + early / 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/changes/wakes/precise", "precise", test_wakes_what_it_touches);
    g_test_add_data_func("/changes/wakes/fast", "fast", test_wakes_what_it_touches);
    g_test_add_func("/changes/wakes/floating", test_what_floats_wakes_when_its_water_goes);
    g_test_add_data_func("/changes/new-wall/precise", "precise", test_new_wall_stops_a_bullet);
    g_test_add_data_func("/changes/new-wall/fast", "fast", test_new_wall_stops_a_bullet);
    g_test_add_func("/changes/distant-island", test_distant_island_keeps_its_bits);
    g_test_add_func("/changes/broken-joint", test_ends_of_broken_joint_collide);
    g_test_add_func("/changes/seams", test_seams_follow_the_tiles);
    g_test_add_func("/changes/sensors/pair-up", test_sensors_pair_up);
    g_test_add_func("/changes/sensors/same-id", test_id_leaves_before_it_enters_again);
    g_test_add_func("/changes/sensors/on-its-way-out", test_sensor_sees_what_starts_on_its_way_out);
    g_test_add_func("/changes/flat-memory", test_memory_stays_flat);
    return g_test_run();
}
