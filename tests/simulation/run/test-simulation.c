/* A simulation follows its scene, its keys and its edits, and never changes what it was made from. */
#include "sample.h"

#include "formats/files/scene-file.h"
#include "scene/references.h"

#define G 9.81

static void run(Simulation *simulation, int steps)
{
    while (steps-- > 0)
        simulation_step(simulation);
}

static void set(Simulation *simulation, const char *name, const char *value)
{
    g_autoptr(Edit) edit = sample_edit(simulation_scene(simulation), name, value);
    simulation_apply(simulation, &(Input){INPUT_EDIT, .edit = edit});
}

static void test_scene_is_untouched(void)
{
    g_autoptr(Scene) scene = sample_busy_scene();
    g_autofree char *before = scene_write(scene);
    g_autoptr(Simulation) simulation = simulation_new(scene);
    run(simulation, 20);
    set(simulation, "ball.restitution", "0.1");
    g_autoptr(Scene) frame = simulation_dup_frame_scene(simulation);
    g_autofree char *after = scene_write(scene);
    g_assert_cmpstr(before, ==, after);
    g_assert_cmpfloat(scene_find(frame, "ball")->body.start.position.y, ==,
                      sample_read(simulation, "ball.y"));
}

static void test_indices(void)
{
    g_autoptr(Scene) scene = sample_busy_scene();
    scene_alter(scene, "arm")->enabled = false;
    g_autoptr(Simulation) simulation = simulation_new(scene);
    g_assert_cmpstr(simulation_body_object(simulation, simulation_find_body(simulation, "p1"))->id, ==, "p1");
    g_assert_cmpstr(simulation_joint_object(simulation, simulation_find_joint(simulation, "lower"))->id, ==,
                    "lower");
    g_assert_cmpint(simulation_find_body(simulation, "lower"), ==, NO_BODY);
    g_assert_cmpint(simulation_find_body(simulation, "arm"), ==, NO_BODY);
    g_assert_cmpint(simulation_find_joint(simulation, "pivot"), ==, NO_JOINT);
    g_assert_cmpfloat(simulation_pose(simulation, "arm").position.x, ==, 4.5);
    run(simulation, 2);
    g_assert_true(isnan(sample_read(simulation, "arm.x")));
}

static void test_keys_ignore_case(void)
{
    g_autoptr(Scene) scene = sample_drop();
    g_autoptr(Simulation) simulation = simulation_new(scene);
    g_assert_true(simulation_uses_key(simulation, "UP"));
    g_assert_false(simulation_uses_key(simulation, "Down"));
    simulation_apply(simulation, &(Input){INPUT_KEY_DOWN, "up"});
    run(simulation, 5);
    set(simulation, "lift.force", "60");
    run(simulation, 1);
    g_assert_cmpfloat_with_epsilon(sample_read(simulation, "ball.ay"), 30 - G, 1e-3);
    simulation_apply(simulation, &(Input){INPUT_KEY_UP, "UP"});
    run(simulation, 1);
    g_assert_cmpfloat_with_epsilon(sample_read(simulation, "ball.ay"), -G, 1e-3);
}

static void test_edit_keeps_motion(void)
{
    g_autoptr(Scene) scene = sample_drop();
    g_autoptr(Simulation) simulation = simulation_new(scene);
    run(simulation, 20);
    double y = sample_read(simulation, "ball.y"), vy = sample_read(simulation, "ball.vy");
    set(simulation, "ball.mass", "5");
    set(simulation, "ball.velocity.x", "3");

    g_autoptr(Scene) draft = scene_copy(simulation_scene(simulation));
    g_assert_true(scene_rename(draft, "ball", "shot", NULL));
    g_autoptr(Edit) rename = edit_between("", simulation_scene(simulation), draft);
    simulation_apply(simulation, &(Input){INPUT_EDIT, .edit = rename});

    g_assert_cmpfloat(sample_read(simulation, "shot.y"), ==, y);
    g_assert_cmpfloat(sample_read(simulation, "shot.vy"), ==, vy);
    g_assert_cmpfloat(sample_read(simulation, "shot.vx"), ==, 3);
    g_assert_cmpfloat_with_epsilon(sample_read(simulation, "shot.mass"), 5, 1e-9);
    g_assert_cmpfloat(sample_read(simulation, "shot.ax"), ==, 0);
}

static void test_looks_change_no_bits(void)
{
    g_autoptr(Scene) scene = sample_busy_scene();
    g_autoptr(Simulation) plain = simulation_new(scene);
    run(plain, 45);
    g_autoptr(Simulation) painted = simulation_copy(plain);
    const World *world = simulation_world(painted);
    set(painted, "low.color", "#102030");
    set(painted, "world.time_scale", "3");
    g_assert_true(simulation_world(painted) == world);
    g_assert_cmphex(simulation_body_object(painted, simulation_find_body(painted, "low"))->color.rgb, ==,
                    0x102030);
    run(plain, 30);
    run(painted, 30);
    g_assert_cmphex(simulation_hash(plain), ==, simulation_hash(painted));
}

static void test_edit_that_half_fits(void)
{
    g_autoptr(Scene) busy = sample_busy_scene();
    g_autoptr(Edit) first = sample_edit(busy, "low.mass", "7"), second = sample_edit(busy, "ball.mass", "9");
    g_autoptr(Edit) both = edit_merge(first, second);
    g_autoptr(Scene) scene = sample_drop();
    g_autoptr(Simulation) simulation = simulation_new(scene);
    simulation_apply(simulation, &(Input){INPUT_EDIT, .edit = both});
    simulation_apply(simulation, &(Input){INPUT_GRAB, "low"});
    g_assert_cmpfloat_with_epsilon(sample_read(simulation, "ball.mass"), 9, 1e-9);
    g_assert_cmpint(world_grab_report(simulation_world(simulation)).body, ==, NO_BODY);
}

static void test_time_follows_the_rate(void)
{
    g_autoptr(Scene) scene = sample_drop();
    g_autoptr(Simulation) simulation = simulation_new(scene);
    run(simulation, 30);
    g_autoptr(Snapshot) snapshot = simulation_snapshot(simulation);
    set(simulation, "world.rate", "120");
    run(simulation, 30);
    g_assert_cmpfloat(simulation_time(simulation), ==, 0.75);
    simulation_restore(simulation, snapshot);
    run(simulation, 30);
    g_assert_cmpfloat(simulation_time(simulation), ==, 1);
}

static void test_frame_drops_broken_joints(void)
{
    g_autoptr(Scene) scene = sample_busy_scene();
    g_autoptr(Simulation) simulation = simulation_new(scene);
    run(simulation, 90);
    g_assert_cmpfloat(sample_read(simulation, "lower.broken"), ==, 1);
    g_autoptr(Scene) frame = simulation_dup_frame_scene(simulation);
    g_assert_null(scene_find(frame, "lower"));
    g_assert_cmpfloat(scene_find(frame, "upper")->joint.parameters.length.value, ==, 0.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/simulation/scene-is-untouched", test_scene_is_untouched);
    g_test_add_func("/simulation/indices", test_indices);
    g_test_add_func("/simulation/keys-ignore-case", test_keys_ignore_case);
    g_test_add_func("/simulation/edit-keeps-motion", test_edit_keeps_motion);
    g_test_add_func("/simulation/looks-change-no-bits", test_looks_change_no_bits);
    g_test_add_func("/simulation/edit-that-half-fits", test_edit_that_half_fits);
    g_test_add_func("/simulation/time-follows-the-rate", test_time_follows_the_rate);
    g_test_add_func("/simulation/frame-drops-broken-joints", test_frame_drops_broken_joints);
    return g_test_run();
}
