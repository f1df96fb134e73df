/* Every way to reach a frame gives the same bits, and changing the past loses nothing. */
#include "sample.h"

#include "scene/references.h"
#include "simulation/run/simulation-private.h"

static Timeline *run_drop(int steps)
{
    g_autoptr(Scene) scene = sample_drop();
    Timeline *timeline = timeline_new(scene);
    timeline_seek(timeline, steps);
    return timeline;
}

static double read_shown(const Timeline *timeline, const char *name)
{
    return sample_read(timeline_simulation(timeline), name);
}

static Series fill_series(Timeline *timeline, const char *name, WhichFuture which)
{
    timeline_series(timeline, name, which);
    timeline_catch_up(timeline, G_MAXINT64);
    return timeline_series(timeline, name, which);
}

static size_t budget_for_share_of_keyframes(double share)
{
    uint64_t hashes[BUSY_STEPS + 1];
    g_autoptr(Timeline) bare = sample_busy_run(0, hashes);
    g_autoptr(Timeline) full = sample_busy_run(TIMELINE_DEFAULT_BUDGET, hashes);
    return timeline_bytes(bare) + (size_t)((double)(timeline_bytes(full) - timeline_bytes(bare)) * share);
}

static void check_every_seek(size_t budget)
{
    uint64_t hashes[BUSY_STEPS + 1];
    g_autoptr(Timeline) timeline = sample_busy_run(budget, hashes);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    int order[BUSY_STEPS + 1];
    for (int step = BUSY_STEPS; step >= 0; step--) {
        timeline_seek(timeline, step);
        assert_hash(timeline, hashes[step]);
        g_assert_cmpfloat(simulation_time(timeline_simulation(timeline)), ==,
                          timeline_time_at(timeline, step));
        g_assert_cmpint(timeline_step_at(timeline, timeline_time_at(timeline, step)), ==, step);
        order[step] = step;
    }
    for (int left = BUSY_STEPS + 1; left > 0; left--) {
        int pick = g_rand_int_range(random, 0, left);
        timeline_seek(timeline, order[pick]);
        assert_hash(timeline, hashes[order[pick]]);
        g_assert_cmpuint(timeline_bytes(timeline), <=, budget);
        order[pick] = order[left - 1];
    }
    g_assert_cmpint(timeline_end(timeline), ==, BUSY_STEPS);
}

static void test_every_seek(void)
{
    check_every_seek(TIMELINE_DEFAULT_BUDGET);
}

static void test_every_seek_under_a_tiny_budget(void)
{
    check_every_seek(budget_for_share_of_keyframes(0.4));
}

static void test_resume_with_no_keyframes(void)
{
    uint64_t hashes[BUSY_STEPS + 1];
    g_autoptr(Timeline) timeline = sample_busy_run(0, hashes);
    timeline_seek(timeline, 25);
    g_autoptr(Timeline) copy = timeline_copy(timeline);
    for (int step = 26; step <= BUSY_STEPS; step++) {
        timeline_step(copy);
        assert_hash(copy, hashes[step]);
    }
    assert_hash(timeline, hashes[25]);
}

/* Copies that have gone live on in the keyframe alone, whose charge must include them. */
static void test_keyframes_pay_for_emitted_copies(void)
{
    g_autoptr(Scene) scene =
        sample_scene("", "{'id': 'drop', 'type': 'particle', 'collides': false},"
                         "{'id': 'tap', 'type': 'emitter', 'template': 'drop', 'rate': 60, 'lifetime': 1}");
    g_autoptr(Simulation) simulation = simulation_new(scene);
    g_autoptr(Snapshot) start = simulation_snapshot(simulation);
    for (int i = 0; i < 90; i++)
        simulation_step(simulation);
    g_autoptr(Snapshot) recent = simulation_snapshot(simulation);
    simulation_step(simulation);
    g_autoptr(Snapshot) last = simulation_snapshot(simulation);
    g_assert_cmpuint(snapshot_bytes(last, start), >, snapshot_bytes(last, recent) + 55 * sizeof(Object));
}

static void test_seek_in_slices(void)
{
    g_autoptr(Timeline) timeline = run_drop(100);
    timeline_begin_seek(timeline, 50);
    g_assert_false(timeline_catch_up(timeline, 0));
    g_assert_cmpint(timeline_position(timeline), ==, 100);
    g_assert_cmpint(timeline_destination(timeline), ==, 50);
    g_assert_true(timeline_catch_up(timeline, G_MAXINT64));
    g_assert_cmpint(timeline_position(timeline), ==, 50);
}

static void test_marks(void)
{
    uint64_t hashes[BUSY_STEPS + 1];
    g_autoptr(Timeline) timeline = sample_busy_run(0, hashes);
    const StepSummary *summaries = timeline_summaries(timeline);
    Marks all = 0;
    for (int step = 0; step <= BUSY_STEPS; step++)
        all |= summaries[step].marks;
    g_assert_true((all & MARK_IMPACT) && (all & MARK_BREAK));
    g_assert_true(summaries[26].marks & MARK_KEY);
    g_assert_true(summaries[40].marks & MARK_GRAB);
    g_assert_true(summaries[52].marks & MARK_EDIT);
    g_assert_false(summaries[53].marks & MARK_EDIT);
    g_assert_cmpfloat_with_epsilon(summaries[BUSY_STEPS].activity,
                                   read_shown(timeline, "world.kinetic_energy"), 1e-3);
}

static void test_change_the_past(void)
{
    uint64_t hashes[BUSY_STEPS + 1];
    g_autoptr(Timeline) timeline = sample_busy_run(TIMELINE_DEFAULT_BUDGET, hashes);
    timeline_seek(timeline, 30);
    g_autoptr(Future) future = sample_set(timeline, "world.gravity", "[0,-3]");
    g_assert_nonnull(future);
    g_assert_cmpint(timeline_end(timeline), ==, 30);
    for (int step = 31; step <= 60; step++) {
        timeline_step(timeline);
        g_assert_cmphex(simulation_hash(timeline_ghost(timeline)), ==, hashes[step]);
    }
    uint64_t changed = simulation_hash(timeline_simulation(timeline));
    g_assert_cmphex(changed, !=, hashes[60]);
    g_assert_cmpint(fill_series(timeline, "ball.y", FUTURE_REPLACED).count, ==, BUSY_STEPS + 1);
    timeline_seek(timeline, 29);
    assert_hash(timeline, hashes[29]);
    g_assert_null(timeline_ghost(timeline));
    timeline_seek(timeline, 60);

    timeline_swap_future(timeline, future);
    assert_hash(timeline, hashes[30]);
    g_assert_null(timeline_ghost(timeline));
    timeline_seek(timeline, BUSY_STEPS);
    assert_hash(timeline, hashes[BUSY_STEPS]);

    timeline_swap_future(timeline, future);
    timeline_catch_up(timeline, G_MAXINT64);
    assert_hash(timeline, changed);
    g_assert_cmphex(simulation_hash(timeline_ghost(timeline)), ==, hashes[60]);
}

static void test_restart(void)
{
    g_autoptr(Timeline) timeline = run_drop(40);
    uint64_t hash = simulation_hash(timeline_simulation(timeline));
    g_autoptr(Scene) scene = sample_busy_scene();
    g_autoptr(Future) future = timeline_restart(timeline, scene);
    g_assert_null(timeline_restart(timeline, scene));
    timeline_seek(timeline, 40);
    timeline_catch_up(timeline, G_MAXINT64);
    g_assert_cmphex(simulation_hash(timeline_ghost(timeline)), ==, hash);
    timeline_swap_future(timeline, future);
    assert_hash(timeline, hash);
}

static void test_keys_follow_the_keyboard(void)
{
    g_autoptr(Timeline) timeline = run_drop(5);
    g_assert_null(sample_key(timeline, INPUT_KEY_DOWN, "Up"));
    timeline_seek(timeline, 20);
    timeline_seek(timeline, 10);
    g_assert_null(sample_key(timeline, INPUT_KEY_DOWN, "Up"));
    g_assert_null(sample_key(timeline, INPUT_KEY_DOWN, "x"));
    g_assert_null(sample_key(timeline, INPUT_KEY_UP, "Up"));
    timeline_seek(timeline, 20);
    g_assert_cmpfloat(read_shown(timeline, "lift.held"), ==, 1);
    timeline_step(timeline);
    g_assert_cmpfloat(read_shown(timeline, "ball.ay"), <, 0);
}

static void test_amendments_hold_everywhere(void)
{
    uint64_t hashes[BUSY_STEPS + 1];
    g_autoptr(Timeline) timeline = sample_busy_run(TIMELINE_DEFAULT_BUDGET, hashes);
    timeline_seek(timeline, 110);
    const Scene *scene = simulation_scene(timeline_simulation(timeline));
    g_autoptr(Scene) draft = scene_copy(scene);
    scene_insert(draft, (const Object *[]){object_new("note", "remark")}, (int[]){1}, 1);
    scene_alter(draft, "pebble")->hidden = true;
    g_autoptr(Edit) looks = edit_between("", scene, draft), physics = sample_edit(scene, "low.mass", "3");
    g_assert_false(timeline_amend(timeline, physics));
    g_assert_true(timeline_amend(timeline, looks));

    for (int pass = 0; pass < 2; pass++) {
        for (int step = 0; step <= BUSY_STEPS; step += 25) {
            timeline_seek(timeline, step);
            assert_hash(timeline, hashes[step]);
            scene = simulation_scene(timeline_simulation(timeline));
            g_assert_nonnull(scene_find(scene, "remark"));
            g_assert_true(step < 70 ? scene_find(scene, "pebble") == NULL
                                    : scene_find(scene, "pebble")->hidden);
        }
        timeline_set_budget(timeline, 0);
    }
}

static void test_long_drag_stays_small(void)
{
    g_autoptr(Timeline) timeline = run_drop(10);
    size_t bytes = 0;
    for (int i = 0; i <= 50; i++) {
        Input places[] = {{INPUT_PLACE, "ball", .kinematics = {{i, 1}}},
                          {INPUT_PLACE, "floor", .kinematics = {{i, 0}}}};
        g_assert_null(timeline_place(timeline, places, G_N_ELEMENTS(places)));
        bytes = i == 0 ? timeline_bytes(timeline) : bytes;
    }
    g_assert_cmpuint(timeline_bytes(timeline), ==, bytes);
    g_assert_cmpfloat(read_shown(timeline, "ball.x"), ==, 50);
}

static int go_to_impact(Timeline *timeline, const char *id, int direction)
{
    timeline_begin_seek_impact(timeline, (const char *const[]){id, NULL}, direction);
    timeline_catch_up(timeline, G_MAXINT64);
    return timeline_position(timeline);
}

static void test_impacts(void)
{
    g_autoptr(Timeline) timeline = run_drop(0);
    double fall = 60 * sqrt(2 * 1.75 / 9.81);
    g_assert_cmpint(go_to_impact(timeline, "ball", 1), ==, (int)ceil(fall));
    g_assert_cmpint(go_to_impact(timeline, NULL, 1), ==, (int)ceil(fall * 2.6));
    g_assert_cmpint(go_to_impact(timeline, "floor", -1), ==, (int)ceil(fall));
    g_assert_cmpint(go_to_impact(timeline, "ball", -1), ==, (int)ceil(fall));
    g_assert_cmpint(go_to_impact(timeline, "lift", 1), ==, (int)ceil(fall));
    g_assert_cmpint(timeline_end(timeline), ==, (int)ceil(fall * 2.6));
}

static void test_recording_off(void)
{
    g_autoptr(Timeline) timeline = run_drop(20);
    timeline_set_recording(timeline, false);
    size_t bytes = timeline_bytes(timeline);
    for (int i = 0; i < 60; i++)
        timeline_step(timeline);
    g_assert_cmpuint(timeline_bytes(timeline), ==, bytes + 60 * sizeof(StepSummary));
    timeline_set_recording(timeline, true);
    timeline_seek(timeline, 90);
    g_assert_cmpint(timeline_nearest_recorded(timeline, 50, -1), ==, 20);
    g_assert_cmpint(timeline_nearest_recorded(timeline, 50, 1), ==, 81);
}

static void test_series(void)
{
    uint64_t hashes[BUSY_STEPS + 1];
    g_autoptr(Timeline) timeline = sample_busy_run(TIMELINE_DEFAULT_BUDGET, hashes);
    Series series = fill_series(timeline, "pebble.y", FUTURE_PRESENT);
    g_assert_cmpint(series.count, ==, BUSY_STEPS + 1);
    g_assert_true(isnan(series.values[69]));
    g_assert_cmpfloat(series.values[70], ==, 2);
    assert_hash(timeline, hashes[BUSY_STEPS]);

    timeline_seek(timeline, 80);
    g_autoptr(Future) future =
        timeline_apply(timeline, &(Input){INPUT_PLACE, "pebble", .kinematics = {{0, 7}}});
    timeline_step(timeline);
    series = timeline_series(timeline, "pebble.y", FUTURE_PRESENT);
    g_assert_cmpint(series.count, ==, 82);
    g_assert_cmpfloat(series.values[80], ==, 7);
    g_assert_cmpfloat(timeline_series(timeline, "pebble.y", FUTURE_REPLACED).values[80], <, 2);
}

static void test_afterimages(void)
{
    g_autoptr(Timeline) timeline = run_drop(100);
    timeline_afterimages(timeline, 4, 10);
    Series heights = fill_series(timeline, "ball.y", FUTURE_PRESENT);
    const GPtrArray *images = timeline_afterimages(timeline, 4, 10);
    const Simulation *shown = timeline_simulation(timeline);
    g_assert_cmpuint(images->len, ==, 4);
    for (int i = 0; i < 4; i++) {
        Pose pose;
        g_assert_cmpint(afterimage_step(images->pdata[i]), ==, 60 + 10 * i);
        g_assert_true(afterimage_pose(images->pdata[i], shown, simulation_find_body(shown, "ball"), &pose));
        g_assert_cmpfloat(pose.position.y, ==, heights.values[60 + 10 * i]);
    }
}

static void test_blend(void)
{
    g_autoptr(Timeline) timeline = run_drop(10);
    double before = read_shown(timeline, "ball.y");
    timeline_keep_blend_start(timeline);
    timeline_step(timeline);
    uint64_t hash = simulation_hash(timeline_simulation(timeline));
    timeline_blend(timeline, 0.25);
    g_assert_cmpfloat_with_epsilon(sample_read(timeline_picture(timeline), "ball.y"),
                                   0.75 * before + 0.25 * read_shown(timeline, "ball.y"), 1e-12);
    assert_hash(timeline, hash);
    timeline_blend(timeline, 1);
    g_assert_true(timeline_picture(timeline) == timeline_simulation(timeline));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/timeline/every-seek", test_every_seek);
    g_test_add_func("/timeline/every-seek-under-a-tiny-budget", test_every_seek_under_a_tiny_budget);
    g_test_add_func("/timeline/resume-with-no-keyframes", test_resume_with_no_keyframes);
    g_test_add_func("/timeline/keyframes-pay-for-emitted-copies", test_keyframes_pay_for_emitted_copies);
    g_test_add_func("/timeline/seek-in-slices", test_seek_in_slices);
    g_test_add_func("/timeline/marks", test_marks);
    g_test_add_func("/timeline/change-the-past", test_change_the_past);
    g_test_add_func("/timeline/restart", test_restart);
    g_test_add_func("/timeline/keys-follow-the-keyboard", test_keys_follow_the_keyboard);
    g_test_add_func("/timeline/amendments-hold-everywhere", test_amendments_hold_everywhere);
    g_test_add_func("/timeline/long-drag-stays-small", test_long_drag_stays_small);
    g_test_add_func("/timeline/impacts", test_impacts);
    g_test_add_func("/timeline/recording-off", test_recording_off);
    g_test_add_func("/timeline/series", test_series);
    g_test_add_func("/timeline/afterimages", test_afterimages);
    g_test_add_func("/timeline/blend", test_blend);
    return g_test_run();
}
