/* Editing a run whose rules and emitters change it too. */
#include "desk.h"

#include "simulation/recording/recording.h"
#include "tests/rounds.h"

#define FOUNTAIN                                                                                         \
    "{'id': 'floor', 'type': 'body', 'motion': 'static', 'shapes': [{'type': 'box', 'size': [20, 1]}]}," \
    "{'id': 'ball', 'type': 'body', 'position': [0, 3], 'velocity': [4, 0], 'shapes': [{'type': "        \
    "'circle', 'radius': 0.2}], 'formulas': {'vy': 'random(0, 1)'}},"                                    \
    "{'id': 'tap', 'type': 'emitter', 'template': 'ball', 'rate': 5, 'lifetime': 1.5, 'count': 40},"     \
    "{'id': 'lid', 'type': 'particle', 'position': [-3, 1]},"                                            \
    "{'id': 'score', 'type': 'variable'},"                                                               \
    "{'id': 'count', 'type': 'rule', 'on': 'contact_began', 'of': 'tap', 'do': [{'set': 'score', 'to': " \
    "'score + 1'}]},"                                                                                    \
    "{'id': 'open', 'type': 'rule', 'when': 'score >= 2', 'do': [{'remove': 'lid'}]},"                   \
    "{'id': 'serve', 'type': 'rule', 'on': 'key_pressed', 'key': 'a', 'do': [{'emit': 'tap'}]}"

static const Simulation *frame_of(Desk *desk)
{
    return carom_document_get_simulation(desk->document);
}

static void test_edits_leave_what_the_run_did(Desk *desk)
{
    desk_load(desk, FOUNTAIN);
    desk_run(desk, 80);
    double score = desk_value(desk, "score.value"), count = desk_value(desk, "tap.count");
    g_assert_cmpfloat(score, >=, 2);
    g_assert_true(desk_set(desk, "floor.restitution", "0.5", NULL));
    for (int i = 0; i < 2; i++) {
        g_assert_cmpfloat(desk_value(desk, "score.value"), ==, score);
        g_assert_cmpfloat(desk_value(desk, "tap.count"), ==, count);
        g_assert_true(isnan(desk_value(desk, "lid.x")));
        g_assert_cmpint(desk_count(desk), ==, 8);
        g_assert_cmpfloat(desk_object(desk, "score")->variable.value, ==, 0);
        carom_document_undo(desk->document);
    }
    g_assert_null(carom_document_get_undo_name(desk->document));
}

static void test_a_changed_value_can_be_set_back(Desk *desk)
{
    desk_load(desk, FOUNTAIN);
    desk_run(desk, 80);
    double score = desk_value(desk, "score.value");
    g_assert_true(desk_set(desk, "score.value", "0", NULL));
    g_assert_cmpfloat(desk_value(desk, "score.value"), ==, 0);
    g_assert_false(carom_document_get_modified(desk->document));
    carom_document_undo(desk->document);
    g_assert_cmpfloat(desk_value(desk, "score.value"), ==, score);
    carom_document_redo(desk->document);
    g_assert_cmpfloat(desk_value(desk, "score.value"), ==, 0);
}

static void test_a_deleted_variable_comes_back_as_it_was(Desk *desk)
{
    desk_load(desk, "{'id': 'fuel', 'type': 'variable', 'value': 30, 'formulas': {'change': '-burn'}},"
                    "{'id': 'burn', 'type': 'variable', 'formulas': {'value': '15'}},"
                    "{'id': 'ship', 'type': 'particle', 'formulas': {'mass': '1 + fuel'}}");
    desk_run(desk, 60);
    double y = desk_value(desk, "ship.y");
    for (int i = 0; i < 3; i++) {
        desk_select(desk, (const char *[]){"fuel", "burn", "ship"}[i]);
        command_run(desk->document, "delete");
        carom_document_undo(desk->document);
        assert_near(desk_value(desk, "fuel.value"), 15);
        assert_near(desk_value(desk, "ship.y"), y);
        assert_near(desk_object(desk, "fuel")->variable.value, 30);
    }
    desk_run(desk, 30);
    assert_near(desk_value(desk, "fuel.value"), 7.5);
}

static void test_a_copy_is_edited_in_the_run_alone(Desk *desk)
{
    desk_load(desk, FOUNTAIN);
    desk_run(desk, 30);
    Vec2 place = simulation_pose(frame_of(desk), "tap#2").position;
    desk_drag(desk, place, vec2_add(place, vec2(0, 1)));
    g_assert_cmpfloat_with_epsilon(desk_value(desk, "tap#2.y"), place.y + 1, 0.02);
    g_assert_cmpstr(carom_document_get_selection(desk->document)[0], ==, "tap#2");

    g_assert_true(desk_set(desk, "tap#2.radius", "0.3", NULL));
    g_assert_nonnull(strstr(desk->notice, "“ball”"));
    assert_near(desk_value(desk, "tap#2.radius"), 0.3);
    assert_near(desk_value(desk, "tap#1.radius"), 0.2);

    command_run(desk->document, "add-thruster");
    g_assert_nonnull(strstr(desk->notice, "lasts only for this run"));
    command_run(desk->document, "delete");
    g_assert_cmpfloat(desk_value(desk, "tap.count"), ==, 2);
    carom_document_undo(desk->document);
    g_assert_cmpfloat(desk_value(desk, "tap.count"), ==, 3);
    g_assert_false(carom_document_get_modified(desk->document));
}

static void test_copies_take_new_looks(Desk *desk)
{
    desk_load(desk, FOUNTAIN);
    desk_run(desk, 60);
    g_assert_true(desk_set(desk, "ball.color", "\"#102030\"", NULL));
    for (int step = 60; step > 0; step -= 20) {
        desk_seek(desk, step);
        g_assert_cmphex(scene_find(simulation_scene(frame_of(desk)), "tap#1")->color.rgb, ==, 0x102030);
    }
}

static void test_frame_as_start(Desk *desk)
{
    desk_load(desk, FOUNTAIN);
    desk_run(desk, 80);
    double score = desk_value(desk, "score.value"), x = desk_value(desk, "tap#2.x");
    carom_document_use_frame_as_start(desk->document);
    g_assert_true(simulation_check_finite(frame_of(desk), NULL));
    g_assert_cmpfloat(desk_object(desk, "score")->variable.value, ==, score);
    g_assert_cmpfloat(desk_object(desk, "tap#2")->body.start.position.x, ==, x);
    g_assert_cmpfloat(desk_object(desk, "tap")->emitter.count.value, ==, 33);
    g_assert_false(desk_object(desk, "lid")->enabled);
}

static void test_emitter_of_a_machine(Desk *desk)
{
    desk_load(desk, "{'id': 'a', 'type': 'particle', 'velocity': [2, 0]}, {'id': 'b', 'type': 'particle', "
                    "'position': [0, 1]}, {'id': 'bar', 'type': 'rod', 'a': 'a', 'b': 'b'}");
    desk_select(desk, "a b");
    command_run(desk->document, "add-emitter");
    desk_select(desk, "group1");
    command_run(desk->document, "add-emitter");
    g_assert_nonnull(strstr(desk->notice, "already"));
    desk_run(desk, 40);
    g_assert_cmpfloat(desk_value(desk, "emitter1.count"), ==, 4);
    g_assert_cmpfloat_with_epsilon(desk_value(desk, "emitter1#1 bar.distance"), 1, 1e-4);
}

static void test_a_template_loses_its_tracer(Desk *desk)
{
    desk_load(desk,
              "{'id': 'a', 'type': 'particle'}, {'id': 'b', 'type': 'particle', 'position': [1, 0]},"
              "{'id': 'line', 'type': 'tracer', 'follows': 'a'},"
              "{'id': 'kit', 'type': 'group', 'members': ['a', 'line']},"
              "{'id': 'tap', 'type': 'emitter', 'template': 'kit', 'rate': 1, 'count': 1, 'enabled': false}");
    desk_run(desk, 2);
    desk_select(desk, "line");
    command_run(desk->document, "delete");
    g_assert_true(desk_set(desk, "tap.enabled", "true", NULL));
    desk_run(desk, 70);
    g_assert_cmpfloat(desk_value(desk, "tap.count"), ==, 1);
}

static void test_tap_between_steps(Desk *desk)
{
    desk_load(desk, FOUNTAIN);
    desk_run(desk, 2);
    carom_document_give_input(desk->document, &(Input){INPUT_KEY_DOWN, "A"});
    carom_document_give_input(desk->document, &(Input){INPUT_KEY_UP, "a"});
    desk_run(desk, 3);
    g_assert_cmpfloat(desk_value(desk, "serve.fired"), ==, 1);
}

static void test_pause(Desk *desk)
{
    desk_load(desk, "{'id': 'halt', 'type': 'rule', 'when': 'time > 0.04', 'do': [{'pause': true}]}");
    carom_clock_set_playing(desk->clock, true);
    while (carom_clock_get_playing(desk->clock))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(desk_step(desk), ==, 3);
}

static void set_any(Desk *desk, GRand *random)
{
    static const char *const names[] = {"score.value", "tap.rate", "ball.mass",   "floor.kinetic_friction",
                                        "ball.y",      "lid.mass", "tap.lifetime"};
    g_autofree char *value = g_strdup_printf("%d", g_rand_int_range(random, 1, 6));
    desk_set(desk, names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))], value, NULL);
}

static void do_anything(Desk *desk, GRand *random)
{
    Timeline *timeline = carom_document_get_timeline(desk->document);
    const Scene *run = simulation_scene(frame_of(desk));
    g_autofree char *last = g_strdup(scene_object(run, scene_count(run) - 1)->id);
    g_autofree char *name = g_strconcat(last, g_rand_boolean(random) ? ".vx" : ".mass", NULL);
    Vec2 point = vec2(g_rand_double_range(random, -3, 3), g_rand_double_range(random, 1, 3));
    switch (g_rand_int_range(random, 0, 14)) {
    case 0:
        desk_seek(desk, g_rand_int_range(random, 0, timeline_end(timeline) + 1));
        break;
    case 1:
    case 2:
        set_any(desk, random);
        break;
    case 3:
        desk_set(desk, name, "2", NULL);
        break;
    case 4:
        desk_select(desk, simulation_is_copy(frame_of(desk), last) ? last : "");
        command_run(desk->document, g_rand_boolean(random) ? "delete" : "duplicate");
        break;
    case 5:
        desk_draw(desk, g_rand_boolean(random) ? TOOL_BOX : TOOL_NOTE, point,
                  vec2_add(point, vec2(0.3, 0.3)));
        break;
    case 6:
        carom_document_undo(desk->document);
        break;
    case 7:
        carom_document_redo(desk->document);
        break;
    case 8:
        carom_document_give_input(desk->document,
                                  &(Input){g_rand_boolean(random) ? INPUT_KEY_DOWN : INPUT_KEY_UP, "a"});
        break;
    default:
        desk_run(desk, g_rand_int_range(random, 1, 30));
    }
}

static void assert_same_frame(const Simulation *a, const Simulation *b)
{
    g_assert_cmphex(simulation_hash(a), ==, simulation_hash(b));
    g_assert_cmpint(scene_count(simulation_scene(a)), ==, scene_count(simulation_scene(b)));
    g_assert_cmpfloat(scene_find(simulation_scene(a), "score")->variable.value, ==,
                      scene_find(simulation_scene(b), "score")->variable.value);
}

/* Whatever was done, a file played from its start comes to the shown frame, and undoing it all leaves the
 * scene as it was. */
static void test_random_work(gconstpointer seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(Desk) desk = desk_new();
    desk_load(desk, FOUNTAIN);
    g_autofree char *first = desk_text(desk);
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < 15; i++)
            do_anything(desk, random);
        Timeline *timeline = carom_document_get_timeline(desk->document);
        g_autoptr(GBytes) file = recording_write(timeline, NULL, NULL);
        g_autoptr(Timeline) replay = recording_read(file, "run", NULL, NULL);
        timeline_seek(replay, desk_step(desk));
        assert_same_frame(frame_of(desk), timeline_simulation(replay));
        g_assert_cmpint(timeline_diverged_at(replay), ==, -1);
    }
    while (carom_document_get_undo_name(desk->document))
        carom_document_undo(desk->document);
    g_autofree char *last = desk_text(desk);
    g_assert_cmpstr(first, ==, last);
}

#define ROCKET                                                                                            \
    "{'id': 'fuel', 'type': 'variable', 'value': 30, 'formulas': {'change': '-burn'}},"                   \
    "{'id': 'burn', 'type': 'variable', 'formulas': {'value': 'if(fuel > 0, 5, 0)'}},"                    \
    "{'id': 'belt', 'type': 'body', 'motion': 'kinematic', 'shapes': [{'type': 'box', 'size': [9, 1]}], " \
    "'formulas': {'position.x': 'sin(time)', 'shapes.0.surface_speed': 'fuel/30'}},"                      \
    "{'id': 'ship', 'type': 'body', 'position': [0, 2], 'shapes': [{'type': 'circle', 'radius': 0.4}], "  \
    "'formulas': {'mass': '15 + abs(fuel)', 'vx': 'burn/5', 'shapes.0.radius': '0.4 + time/100'}},"       \
    "{'id': 'bob', 'type': 'particle', 'position': [2, 2]},"                                              \
    "{'id': 'coil', 'type': 'spring', 'a': 'ship', 'b': 'bob', 'formulas': {'constant': '9 + time'}},"    \
    "{'id': 'jet', 'type': 'thruster', 'targets': ['ship'], 'formulas': {'force': '40*burn'}}"

static void test_a_new_name_holds_in_the_past(Desk *desk)
{
    desk_load(desk, ROCKET);
    desk_run(desk, 10);
    g_assert_true(desk_set(desk, "jet.force", "\"=50*burn + ship.y\"", NULL));
    g_assert_true(desk_set(desk, "ship.color", "\"#102030\"", NULL));
    g_assert_true(desk_set(desk, "ship.vy", "1", NULL));
    desk_draw(desk, TOOL_BOX, vec2(-3, 2), vec2(-2.5, 2.5));
    desk_run(desk, 20);
    double y = desk_value(desk, "ship.y"), box_y = desk_value(desk, "box1.y");
    g_autoptr(GError) error = NULL;
    simulation_check_finite(frame_of(desk), &error);
    g_assert_no_error(error);
    desk_run(desk, 30);
    g_assert_true(carom_document_rename(desk->document, "ship", "rocket", NULL));
    g_assert_true(carom_document_rename(desk->document, "burn", "flow", NULL));
    desk_seek(desk, 45);
    g_assert_true(carom_document_rename(desk->document, "fuel", "tank", NULL));
    g_assert_true(carom_document_rename(desk->document, "box1", "crate", NULL));
    g_assert_cmpint(desk_step(desk), ==, 45);
    g_assert_cmpint(timeline_end(carom_document_get_timeline(desk->document)), ==, 60);

    desk_seek(desk, 30);
    g_assert_cmpfloat(desk_value(desk, "rocket.y"), ==, y);
    g_assert_cmpfloat(desk_value(desk, "crate.y"), ==, box_y);
    g_autoptr(Scene) shown = carom_document_draft(desk->document);
    assert_near(scene_find(shown, "tank")->variable.value, 27.5);
    for (int i = 0; i < 4; i++)
        carom_document_undo(desk->document);
    desk_seek(desk, 5);
    assert_near(desk_value(desk, "fuel.value"), 30 - 5 * 5 / 60.0);
    desk_seek(desk, 30);
    g_assert_cmpfloat(desk_value(desk, "ship.y"), ==, y);
}

/* Copies are named after their emitter, and random numbers follow from ids. */
static void test_a_new_name_changes_no_frame(Desk *desk)
{
    desk_load(desk, FOUNTAIN);
    desk_run(desk, 40);
    uint64_t past = simulation_hash(frame_of(desk));
    desk_run(desk, 20);
    g_assert_true(carom_document_rename(desk->document, "ball", "drop", NULL));
    g_assert_true(carom_document_rename(desk->document, "tap", "spout", NULL));
    desk_seek(desk, 40);
    g_assert_cmphex(simulation_hash(frame_of(desk)), ==, past);
}

static void arrange_anything(Desk *desk, GRand *random)
{
    static const char *const commands[] = {"delete", "duplicate", "mirror-horizontally", "group", "ungroup",
                                           "glue",   "unglue"};
    const Scene *scene = carom_document_get_scene(desk->document);
    if (scene_count(scene) == 0) {
        carom_document_undo(desk->document);
        return;
    }
    g_autofree char *id = g_strdup(scene_object(scene, g_rand_int_range(random, 0, scene_count(scene)))->id);
    const char *other = scene_object(scene, g_rand_int_range(random, 0, scene_count(scene)))->id;
    g_autofree char *both = g_strjoin(" ", id, g_rand_boolean(random) ? other : NULL, NULL);
    g_autofree char *new_id = g_strdup_printf("n%d", g_rand_int_range(random, 0, 4));
    switch (g_rand_int_range(random, 0, 10)) {
    case 0:
        desk_seek(desk,
                  g_rand_int_range(random, 0, timeline_end(carom_document_get_timeline(desk->document)) + 1));
        break;
    case 1:
        carom_document_rename(desk->document, id, new_id, NULL);
        break;
    case 2:
    case 3:
        carom_document_undo(desk->document);
        break;
    case 4:
        carom_document_redo(desk->document);
        break;
    case 5:
    case 6:
        desk_run(desk, g_rand_int_range(random, 1, 10));
        break;
    default:
        desk_select(desk, both);
        command_run(desk->document, commands[g_rand_int_range(random, 0, G_N_ELEMENTS(commands))]);
    }
}

/* The same for commands on objects whose numbers follow formulas. */
static void test_random_arranging(gconstpointer seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    g_autoptr(Desk) desk = desk_new();
    desk_load(desk, ROCKET);
    g_autofree char *first = desk_text(desk);
    desk_run(desk, 5);
    for (int i = 0; i < 40; i++)
        arrange_anything(desk, random);
    g_autoptr(GBytes) file = recording_write(carom_document_get_timeline(desk->document), NULL, NULL);
    g_autoptr(Timeline) replay = recording_read(file, "run", NULL, NULL);
    timeline_seek(replay, desk_step(desk));
    g_assert_cmphex(simulation_hash(frame_of(desk)), ==, simulation_hash(timeline_simulation(replay)));
    while (carom_document_get_undo_name(desk->document))
        carom_document_undo(desk->document);
    g_autofree char *last = desk_text(desk);
    g_assert_cmpstr(first, ==, last);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/acting/edits-leave-what-the-run-did", test_edits_leave_what_the_run_did);
    desk_test_add("/acting/a-changed-value-can-be-set-back", test_a_changed_value_can_be_set_back);
    desk_test_add("/acting/a-deleted-variable-comes-back", test_a_deleted_variable_comes_back_as_it_was);
    desk_test_add("/acting/a-copy-is-edited-in-the-run-alone", test_a_copy_is_edited_in_the_run_alone);
    desk_test_add("/acting/copies-take-new-looks", test_copies_take_new_looks);
    desk_test_add("/acting/frame-as-start", test_frame_as_start);
    desk_test_add("/acting/emitter-of-a-machine", test_emitter_of_a_machine);
    desk_test_add("/acting/tap-between-steps", test_tap_between_steps);
    desk_test_add("/acting/a-new-name-holds-in-the-past", test_a_new_name_holds_in_the_past);
    desk_test_add("/acting/a-new-name-changes-no-frame", test_a_new_name_changes_no_frame);
    desk_test_add("/acting/a-template-loses-its-tracer", test_a_template_loses_its_tracer);
    desk_test_add("/acting/pause", test_pause);
    for (guint seed = 0; seed < (guint)test_rounds(10); seed++) {
        g_autofree char *path = g_strdup_printf("/acting/random-work/%u", seed);
        g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_random_work);
        g_autofree char *other = g_strdup_printf("/acting/random-arranging/%u", seed);
        g_test_add_data_func(other, GUINT_TO_POINTER(seed), test_random_arranging);
    }
    return g_test_run();
}
