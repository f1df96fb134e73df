/* Parts: saving, reading and placing them, and updating their instances. */
#include "desk.h"

#include "editor/commands/parts.h"
#include "editor/operations/arrange.h"
#include "editor/operations/build.h"
#include "formats/files/scene-file.h"
#include "scene/poses.h"
#include "scene/references.h"

#include <glib/gstdio.h>

enum {
    ROUNDS = 20,
};

static const Scene *scene_of(Desk *desk)
{
    return carom_document_get_scene(desk->document);
}

static const Kinematics *start_of(Desk *desk, const char *id)
{
    return object_start(desk_object(desk, id));
}

static char *installed_folder(void)
{
    return g_test_build_filename(G_TEST_DIST, "..", "data", "parts", NULL);
}

static void place_cars(Desk *desk, int count)
{
    g_autofree char *folder = installed_folder(), *path = g_build_filename(folder, "Car.carom", NULL);
    for (int i = 0; i < count; i++)
        g_assert_true(part_place(desk->document, path, NULL));
}

static void transform(Desk *desk, const char *ids, Vec2 scale, double turn, Vec2 shift)
{
    desk_select(desk, ids);
    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    arrange_transform(desk->document, draft, &(Transform){POSE_IDENTITY, scale, turn, shift});
    g_assert_true(carom_document_commit(desk->document, draft, "Move", NULL, NULL));
}

static void add(Desk *desk, const char *object)
{
    g_autofree char *json = g_strdelimit(g_strdup(object), "'", '"');
    g_autoptr(Scene) draft = carom_document_draft(desk->document);
    g_assert_true(scene_add_text(draft, json, NULL));
    g_assert_true(build_commit(desk->document, draft, "Add"));
}

static void update_from(Desk *desk, const char *id)
{
    desk_select(desk, id);
    command_run(desk->document, "update-instances");
}

static void test_installed(Desk *desk)
{
    g_autofree char *folder = installed_folder();
    g_auto(GStrv) paths = parts_list(folder);
    g_assert_cmpuint(g_strv_length(paths), >=, 3);
    for (GStrv path = paths; *path; path++) {
        g_assert_true(part_place(desk->document, *path, NULL));
        g_assert_null(desk->notice);
        g_assert_cmpint(carom_document_count_selected(desk->document), ==, 1);
        g_autofree char *name = part_dup_name(*path);
        g_assert_cmpstr(desk_object(desk, carom_document_get_selection(desk->document)[0])->group.part, ==,
                        name);
    }
}

static void test_save_and_place(Desk *desk)
{
    desk_load(desk, "{'id':'a','type':'body','position':[7,7],'shapes':[{'type':'circle','radius':0.5}]},"
                    "{'id':'b','type':'body','position':[9,7],'shapes':[{'type':'circle','radius':0.5}]},"
                    "{'id':'post','type':'particle'},{'id':'tie','type':'rod','a':'post','b':'a'},"
                    "{'id':'rod','type':'rod','a':'a','b':'b'}");
    desk_run(desk, 20);
    desk_select(desk, "a b");
    for (const char *const *name = (const char *[]){"", "../up", ".hidden", NULL}; *name; name++)
        g_assert_false(part_save(desk->document, *name, NULL));
    g_assert_true(part_save(desk->document, "Dumb-bell 2.0", NULL));
    g_autofree char *folder = parts_dup_user_folder();
    g_auto(GStrv) paths = parts_list(folder);
    g_assert_cmpuint(g_strv_length(paths), ==, 1);
    g_autoptr(Scene) part = part_load(paths[0], NULL, NULL);
    g_assert_cmpint(scene_count(part), ==, 4);
    assert_point(object_start(scene_find(part, "a"))->position, -1, 0);

    g_assert_true(part_place(desk->document, paths[0], NULL));
    desk_set(desk, "b1.mass", "5", NULL);
    update_from(desk, "b1");
    assert_near(desk_value(desk, "b.mass"), 5);
    assert_point(start_of(desk, "b")->position, 9, 7);
    g_assert_cmpstr(desk_object(desk, "tie")->joint.b, ==, "a");
}

static void test_variables_come_along(Desk *desk)
{
    desk_load(desk, "{'id':'base','type':'variable','value':2},{'id':'unused','type':'variable'},"
                    "{'id':'m','type':'variable','formulas':{'value':'3*base'}},"
                    "{'id':'a','type':'particle','formulas':{'mass':'m'}},{'id':'b','type':'particle'}");
    desk_select(desk, "a b");
    g_assert_true(part_save(desk->document, "pair", NULL));
    g_autofree char *path = part_dup_user_path("pair", NULL);

    desk_load(desk, "{'id':'base','type':'variable','value':5}");
    for (int i = 0; i < 2; i++) {
        g_assert_true(part_place(desk->document, path, NULL));
        g_assert_cmpint(carom_document_count_selected(desk->document), ==, 1);
    }
    g_assert_cmpint(desk_count(desk), ==, 2 + 2 * 3);
    assert_near(desk_value(desk, "a.mass"), 15);
    desk_set(desk, "base.value", "1", NULL);
    assert_near(desk_value(desk, "a1.mass"), 3);

    desk_load(desk, "{'id':'m','type':'particle','position':[9,9]}");
    g_assert_true(part_place(desk->document, path, NULL));
    assert_near(desk_value(desk, "a.mass"), 6);
}

static void assert_refused(const char *path, const char *text, const char *cause)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    g_assert_true(g_file_set_contents(path, json, -1, NULL));
    g_autoptr(GError) error = NULL;
    g_assert_null(part_load(path, NULL, &error));
    g_test_message("%s", error->message);
    g_assert_nonnull(strstr(error->message, "bad.carom"));
    g_assert_nonnull(strstr(error->message, cause));
}

#define HEAD "{'format':'carom-scene','version':2,'objects':["

static void test_bad_files(Desk *desk)
{
    g_autofree char *path = part_dup_user_path("bad", NULL), *folder = parts_dup_user_folder();
    g_mkdir_with_parents(folder, 0700);
    assert_refused(path, "", "empty");
    assert_refused(path, HEAD, ":1:");
    assert_refused(path, HEAD "]}", "no objects");
    assert_refused(path, HEAD "{'id':'g','type':'group'}]}", "no objects");
    assert_refused(path, HEAD "{'id':'g','type':'group','members':['gone']}]}", "gone");
    assert_refused(path, HEAD "{'id':'g','type':'group','scale':[0,1]}]}", "zero");
    assert_refused(path, HEAD "{'id':'g','type':'group','roles':['g']}]}", "roles");
}

static void test_any_scene_is_a_part(Desk *desk)
{
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "..", "data", "examples", "newtons-cradle.carom", NULL);
    for (int i = 0; i < 2; i++)
        g_assert_true(part_place(desk->document, path, NULL));
    desk_set(desk, "ball-1.mass", "3", NULL);
    update_from(desk, "newtons-cradle1");
    assert_near(desk_value(desk, "newtons-cradle2.mass"), 7);
}

static void test_update(Desk *desk)
{
    place_cars(desk, 2);
    transform(desk, "car1", vec2(1, 1), 0.7, vec2(10, 3));
    g_assert_true(carom_document_rename(desk->document, "front-wheel1", "nose", NULL));
    add(desk, "{'id':'post','type':'particle','position':[20,0]}");
    add(desk, "{'id':'tow','type':'rod','a':'post','b':'nose'}");
    add(desk, "{'id':'tether','type':'rope','b':'chassis1'}");
    add(desk, "{'id':'own-tether','type':'rope','b':'chassis','anchor_a':[0,9]}");
    Kinematics chassis = *start_of(desk, "chassis1");

    transform(desk, "front-wheel", vec2(1, 1), 0, vec2(0.3, 0));
    desk_set(desk, "front-wheel.radius", "0.6", NULL);
    desk_set(desk, "chassis.formulas", "{\"charge\": \"'front-wheel'.x\"}", NULL);
    add(desk, "{'id':'lamp','type':'particle','position':[0,2]}");
    desk_select(desk, "car lamp");
    command_run(desk->document, "add-to-group");
    desk_select(desk, "reverse");
    command_run(desk->document, "delete");
    g_autofree char *before = desk_text(desk);
    desk_run(desk, 10);
    update_from(desk, "car");

    g_assert_cmpstr(desk->notice, ==, "Updated 1 other instance of “Car”");
    assert_point(start_of(desk, "chassis1")->position, chassis.position.x, chassis.position.y);
    assert_near(start_of(desk, "chassis1")->angle, 0.7);
    assert_near(desk_value(desk, "nose.radius"), 0.6);
    assert_point(pose_unapply(scene_pose_of(scene_of(desk), "chassis1"), start_of(desk, "nose")->position),
                 1.25, -0.55);
    g_assert_cmpstr(desk_object(desk, "chassis1")->formulas[1], ==, "nose.x");
    g_assert_null(scene_find(scene_of(desk), "reverse1"));
    g_assert_null(scene_find(scene_of(desk), "own-tether1"));
    g_assert_true(g_strv_contains((const char *const *)desk_object(desk, "car1")->group.members, "lamp1"));
    g_assert_cmpstr(desk_object(desk, "tether")->joint.b, ==, "chassis1");
    const Joint *tow = &desk_object(desk, "tow")->joint;
    assert_near(tow->parameters.length.value, scene_joint_span(scene_of(desk), tow));

    int count = desk_count(desk);
    update_from(desk, "car1");
    g_assert_cmpint(desk_count(desk), ==, count);
    carom_document_undo(desk->document);
    carom_document_undo(desk->document);
    g_autofree char *undone = desk_text(desk);
    g_assert_cmpstr(undone, ==, before);
}

/* An update from a twin changes nothing, however either has been mirrored, resized and turned. */
static void test_keeps_any_place(Desk *desk)
{
    static const Vec2 scales[] = {{1, 1}, {-1, 1}, {1, -1}, {2, 2}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    place_cars(desk, 2);
    for (int round = 0; round < 24; round++) {
        const char *moved = g_rand_boolean(random) ? "car" : "car1";
        transform(desk, moved, scales[g_rand_int_range(random, 0, 4)], 0, vec2(0, 0));
        transform(desk, moved, vec2(1, 1), g_rand_double_range(random, -3, 3), vec2(1, 2));
        g_autoptr(Scene) before = scene_copy(scene_of(desk));
        update_from(desk, "car");
        for (const char *const *id = (const char *[]){"chassis1", "rear-wheel1", NULL}; *id; id++) {
            const Kinematics *old = object_start(scene_find(before, *id));
            assert_point(start_of(desk, *id)->position, old->position.x, old->position.y);
            assert_near(start_of(desk, *id)->angle, old->angle);
        }
        const Object *old = scene_find(before, "chassis1");
        Vec2 corner = g_array_index(object_shape(old, 0)->points, Vec2, 2);
        assert_point(g_array_index(object_shape(desk_object(desk, "chassis1"), 0)->points, Vec2, 2), corner.x,
                     corner.y);
        assert_near(desk_object(desk, "forward1")->control.parameters.motor_speed,
                    scene_find(before, "forward1")->control.parameters.motor_speed);
    }
}

static void test_particles_alone(Desk *desk)
{
    desk_load(desk, "{'id':'p','type':'particle'},{'id':'q','type':'particle','position':[1,0]},"
                    "{'id':'r','type':'particle','position':[0,2]}");
    desk_select(desk, "p q r");
    g_assert_true(part_save(desk->document, "net", NULL));
    command_run(desk->document, "duplicate");
    transform(desk, "net2", vec2(1, 1), G_PI / 2, vec2(5, 0));
    Vec2 origin = start_of(desk, "p1")->position;
    desk_set(desk, "r.position", "[0, 3]", NULL);
    update_from(desk, "net1");
    assert_point(start_of(desk, "p1")->position, origin.x, origin.y);
    assert_point(start_of(desk, "r1")->position, origin.x - 3, origin.y);
}

/* Instances end up nested, glued together and half deleted. The scene stays sound, and undo brings it back.
 */
static void test_any_commands(Desk *desk)
{
    static const char *const names[] = {"group",
                                        "group",
                                        "ungroup",
                                        "add-to-group",
                                        "add-to-group",
                                        "remove-from-group",
                                        "update-instances",
                                        "update-instances",
                                        "update-instances",
                                        "duplicate",
                                        "delete",
                                        "glue",
                                        "mirror-vertically",
                                        "align-left"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    place_cars(desk, 3);
    g_autofree char *start = desk_text(desk);
    for (int round = 0; round < ROUNDS; round++) {
        const Scene *scene = scene_of(desk);
        for (int step = 0; step < 25 && scene_count(scene) > 0; step++) {
            carom_document_select(desk->document, NULL);
            for (int count = g_rand_int_range(random, 1, 4); count > 0; count--) {
                int index = g_rand_int_range(random, 0, scene_count(scene));
                while (count == 1 && step % 2 == 0 && index + 1 < scene_count(scene) &&
                       !object_as_group(scene_object(scene, index)))
                    index++;
                carom_document_toggle_selected(desk->document, scene_object(scene, index)->id);
            }
            command_run(desk->document, names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))]);
            g_assert_true(scene_check(scene, NULL));
            if (desk->notice && strstr(desk->notice, ": "))
                g_error("The scene refused a command: %s", desk->notice);
        }
        while (g_strcmp0(carom_document_get_undo_name(desk->document), "Place Part") != 0)
            carom_document_undo(desk->document);
        g_autofree char *undone = desk_text(desk);
        g_assert_cmpstr(undone, ==, start);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    desk_test_add("/parts/installed", test_installed);
    desk_test_add("/parts/save-and-place", test_save_and_place);
    desk_test_add("/parts/variables-come-along", test_variables_come_along);
    desk_test_add("/parts/bad-files", test_bad_files);
    desk_test_add("/parts/any-scene-is-a-part", test_any_scene_is_a_part);
    desk_test_add("/parts/update", test_update);
    desk_test_add("/parts/keeps-any-place", test_keeps_any_place);
    desk_test_add("/parts/particles-alone", test_particles_alone);
    desk_test_add("/parts/any-commands", test_any_commands);
    return g_test_run();
}
