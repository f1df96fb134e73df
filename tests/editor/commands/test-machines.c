/* Commands treat a jointed machine, with its controls, as one thing. */
#include "desk.h"

#include "editor/commands/clipboard.h"
#include "editor/commands/repeat.h"
#include "editor/operations/subject.h"

#define BOX "'type': 'body', 'shapes': [{'type': 'box', 'size': [1, 1]}]"
#define DISC "'type': 'body', 'shapes': [{'type': 'circle', 'radius': 0.25}]"
#define CAR                                                                                               \
    "{'id': 'car', 'type': 'body', 'position': [0, 0.5], 'shapes': [{'type': 'box', 'size': [2, 0.5]}]}," \
    "{'id': 'rear', 'position': [-0.7, 0], " DISC "}, {'id': 'front', 'position': [0.7, 0.1], " DISC "}," \
    "{'id': 'h1', 'type': 'hinge', 'a': 'car', 'b': 'rear', 'anchor_a': [-0.7, -0.5]},"                   \
    "{'id': 'h2', 'type': 'hinge', 'a': 'car', 'b': 'front', 'anchor_a': [0.7, -0.4]},"                   \
    "{'id': 'go', 'type': 'drive', 'key': 'Right', 'targets': ['h1', 'h2'], 'motor_speed': -5}"

static void run(Desk *desk, const char *ids, const char *command)
{
    desk_select(desk, ids);
    command_run(desk->document, command);
}

static void test_double_click_takes_the_controls(Desk *desk)
{
    desk_load(desk, CAR
              ", {'id': 'trace', 'type': 'tracer', 'follows': 'rear'}, {'id': 'box', 'position': [4, 0], " BOX
              "}, {'id': 'both', 'type': 'thruster', 'targets': ['car', 'box']}");
    desk_double_click(desk, vec2(0.2, 0.6));
    g_assert_true(carom_document_is_selected(desk->document, "go"));
    g_assert_true(carom_document_is_selected(desk->document, "trace"));
    g_assert_cmpint(carom_document_count_selected(desk->document), ==, 7);
}

static void test_copies_have_their_controls(Desk *desk)
{
    desk_load(desk, CAR);
    desk_select(desk, "car rear front");
    command_repeat(desk->document, &(Repetition){REPEAT_GRID, 2, 1, 1});
    g_assert_cmpint(desk_count(desk), ==, 12);
    g_assert_cmpint(carom_document_count_selected(desk->document), ==, 12);
    g_assert_cmpstrv(desk_object(desk, "go1")->control.targets, ((const char *[]){"h3", "h4", NULL}));

    run(desk, "car rear", "duplicate");
    g_assert_cmpstrv(desk_object(desk, "go2")->control.targets, ((const char *[]){"h5", NULL}));
}

static void test_cut_and_paste_loses_and_doubles_nothing(Desk *desk)
{
    desk_load(desk, "{'id': 'paddle', 'motion': 'kinematic', " BOX "},"
                    "{'id': 'fan', 'type': 'area', 'kind': 'wind', 'follows': 'paddle', 'shape': {'type': "
                    "'circle', 'radius': 1}},"
                    "{'id': 'up', 'type': 'mover', 'targets': ['paddle'], 'bounds': [[0, -1], [0, 1]]}");
    desk_select(desk, "paddle");
    g_autofree char *text = clipboard_cut(desk->document);
    g_assert_cmpint(desk_count(desk), ==, 0);
    desk_move(desk, vec2(3, 0));
    g_assert_true(clipboard_paste(desk->document, text, NULL));
    g_assert_cmpstr(desk_object(desk, "fan")->area.follows, ==, "paddle");
    assert_point(desk_object(desk, "up")->control.parameters.bounds.value.low, 3, -1);
}

static void test_align_moves_a_machine_whole(Desk *desk)
{
    static const char *const selections[] = {"car rear front h1 h2 go box", "front box"};
    for (size_t i = 0; i < G_N_ELEMENTS(selections); i++) {
        desk_load(desk, CAR ", {'id': 'box', 'position': [-3.5, 2], " BOX "}");
        g_autoptr(Object) hinge = object_copy(desk_object(desk, "h2"));
        run(desk, selections[i], "align-left");
        assert_near(desk_value(desk, "car.x"), -3);
        assert_near(desk_value(desk, "rear.x"), -3.7);
        assert_near(desk_value(desk, "front.x"), -2.3);
        g_assert_true(object_equal(hinge, desk_object(desk, "h2")));
    }
}

static void test_distribute_moves_a_hung_machine(Desk *desk)
{
    desk_load(desk,
              "{'id': 'left', 'position': [-4, 0], " BOX "}, {'id': 'right', 'position': [4, 0], " BOX "},"
              "{'id': 'bob', 'position': [1, 0], " BOX "},"
              "{'id': 'rod', 'type': 'rod', 'b': 'bob', 'anchor_a': [1, 2]},"
              "{'id': 'skin', 'type': 'image', 'follows': 'bob', 'height': 0.1}");
    run(desk, "skin left right bob rod", "distribute-horizontally");
    assert_near(desk_value(desk, "bob.x"), 0);
    assert_near(desk_value(desk, "rod.anchor_a.x"), 0);
    assert_near(desk_object(desk, "rod")->joint.parameters.length.value, 2);
    assert_point(desk_object(desk, "skin")->image.position, 0, 0);
}

static void test_align_within_one_machine(Desk *desk)
{
    desk_load(desk, CAR);
    run(desk, "car rear front", "align-left");
    g_assert_nonnull(desk->notice);
    g_assert_null(carom_document_get_undo_name(desk->document));

    run(desk, "rear front", "align-bottom");
    assert_near(desk_value(desk, "front.y"), 0);
    assert_near(desk_value(desk, "h2.anchor_a.y"), -0.5);
    assert_near(desk_value(desk, "car.y"), 0.5);
}

static void test_losses_are_told(Desk *desk)
{
    desk_load(desk, CAR);
    run(desk, "car rear", "glue");
    g_assert_cmpstr(desk->notice, ==, "This also removed “h1”");
    carom_document_undo(desk->document);
    run(desk, "car", "make-soft-body");
    g_assert_cmpstr(desk->notice, ==, "This also removed “h1” and 2 other objects");
}

static void hold(Desk *desk, const char *key, int steps)
{
    carom_clock_set_playing(desk->clock, true);
    g_assert_true(carom_document_press_key(desk->document, key));
    desk_run(desk, steps);
    carom_document_release_key(desk->document, key);
}

static void test_drives_lift_what_they_turn(Desk *desk)
{
    static const char *const arms[] = {
        "{'id': 'arm', 'type': 'body', 'shapes': [{'type': 'capsule', 'length': 2, 'radius': 0.1}]}",
        "{'id': 'arm', " DISC "}",
        ("{'id': 'arm', " DISC "}, {'id': 'load', 'position': [3, 0], 'mass': 50, " BOX "},"
         "{'id': 'weld', 'type': 'weld', 'a': 'arm', 'b': 'load', 'anchor_a': [3, 0]}"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(arms); i++) {
        g_autofree char *objects = g_strconcat(
            arms[i], ", {'id': 'h', 'type': 'hinge', 'b': 'arm', 'anchor_a': [-1, 0], 'anchor_b': [-1, 0]}",
            NULL);
        desk_load(desk, objects);
        run(desk, "arm", "add-drive");
        hold(desk, "Left", 75);
        g_assert_cmpfloat(desk_value(desk, "arm.angle"), >, G_PI / 2);
    }
}

static void test_a_slider_has_a_drive_of_its_own(Desk *desk)
{
    desk_load(desk, CAR
              ", {'id': 'fork', 'position': [2, 0.5], " BOX "},"
              "{'id': 's', 'type': 'slider', 'a': 'car', 'b': 'fork', 'anchor_a': [2, 0], 'axis': [0, 1]}");
    run(desk, "s", "add-drive");
    const Object *drive = desk_object(desk, "drive-left1");
    g_assert_cmpstrv(drive->control.targets, ((const char *[]){"s", NULL}));

    g_autoptr(Subject) subject = subject_new(desk->document);
    subject_show(subject, &drive, 1, ALL_SHAPES);
    g_assert_cmpstr(property_find(subject_rows(subject), "motor_speed")->unit, ==, "m/s");
    const Property *force = property_find(subject_rows(subject), "motor_max");
    g_assert_cmpstr(force->unit, ==, "N");
    g_assert_true(subject_set_part(subject, force, 0, 77, CHANGE_ONCE, NULL));
    assert_near(desk_value(desk, "drive-left1.motor_max"), 77);

    const Scene *scene = carom_document_get_scene(desk->document);
    g_autoptr(Value) sliding = value_new(scene, "drive-left1.motor_speed", NULL);
    g_autoptr(Value) turning = value_new(scene, "drive-left.motor_speed", NULL);
    g_assert_cmpstr(value_unit(sliding), ==, "m/s");
    g_assert_cmpstr(value_unit(turning), ==, "rad/s");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    desk_test_add("/machines/double-click-takes-the-controls", test_double_click_takes_the_controls);
    desk_test_add("/machines/copies-have-their-controls", test_copies_have_their_controls);
    desk_test_add("/machines/cut-and-paste", test_cut_and_paste_loses_and_doubles_nothing);
    desk_test_add("/machines/align-moves-a-machine-whole", test_align_moves_a_machine_whole);
    desk_test_add("/machines/distribute-moves-a-hung-machine", test_distribute_moves_a_hung_machine);
    desk_test_add("/machines/align-within-one-machine", test_align_within_one_machine);
    desk_test_add("/machines/losses-are-told", test_losses_are_told);
    desk_test_add("/machines/drives-lift-what-they-turn", test_drives_lift_what_they_turn);
    desk_test_add("/machines/a-slider-has-a-drive-of-its-own", test_a_slider_has_a_drive_of_its_own);
    return g_test_run();
}
