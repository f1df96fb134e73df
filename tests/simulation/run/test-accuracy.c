/* What is said of an inexact run, and that timelines and recordings keep it. */
#include "sample.h"

#include "dynamics/state/state.h"
#include "simulation/recording/recording.h"

static void fall_short(Simulation *simulation, const char *id, float error, Shortfall shortfall)
{
    SolverRecord *record =
        &simulation_world(simulation)->solver.records.items[simulation_find_body(simulation, id)];
    record->error = error;
    record->shortfall = shortfall;
}

static void test_names_the_worst(void)
{
    g_autoptr(Scene) scene = sample_scene(
        "", "{'id': 'a', 'type': 'particle'}, {'id': 'b', 'type': 'particle', 'position': [1, 0]},"
            "{'id': 'c', 'type': 'particle', 'position': [2, 0]}");
    g_autoptr(Simulation) simulation = simulation_new(scene);
    g_auto(Inexactness) inexactness = {0};
    simulation_step(simulation);
    fall_short(simulation, "a", 1, SHORTFALL_NONE);
    inexactness_note(&inexactness, simulation);
    g_assert_cmpint(inexactness.steps, ==, 0);

    simulation_step(simulation);
    fall_short(simulation, "a", 2, SHORTFALL_JAMMED);
    inexactness_note(&inexactness, simulation);
    g_assert_false(inexactness_shrinks_with_rate(&inexactness));

    simulation_step(simulation);
    fall_short(simulation, "a", 4, SHORTFALL_JAMMED);
    fall_short(simulation, "b", 3, SHORTFALL_TOO_QUICK);
    fall_short(simulation, "c", 9, SHORTFALL_TOO_QUICK);
    inexactness_note(&inexactness, simulation);
    g_assert_cmpfloat(sample_read(simulation, "b.error"), ==, 3);
    g_assert_cmpfloat(sample_read(simulation, "world.error"), ==, 9);
    g_assert_cmpint(inexactness.worst_step, ==, 3);
    g_autofree char *warning = inexactness_dup_warning(&inexactness);
    g_assert_cmpstr(warning, ==,
                    "The motion of “c” and “b” is inexact in 2 steps, from step 2. The motion is too quick "
                    "for the step. A higher step rate or softer springs would help.");
}

/* They leave one spot together, and are soon too far apart to congest it. */
static Timeline *run_a_burst(void)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 80; i++)
        g_string_append_printf(objects,
                               "%s{'id': 'p%d', 'type': 'particle', 'radius': 0.1, 'velocity': [%g, %g]}",
                               i > 0 ? ", " : "", i, 0.4 * cos(i), 0.4 * sin(i));
    g_autoptr(Scene) scene = sample_scene("'quality': 'fast'", objects->str);
    Timeline *timeline = timeline_new(scene);
    timeline_seek(timeline, 60);
    return timeline;
}

static int count_inexact_steps(Timeline *timeline, int step)
{
    timeline_seek(timeline, step);
    g_auto(Inexactness) inexactness = timeline_dup_inexactness(timeline);
    g_assert_true(inexactness.steps == 0 ||
                  (inexactness.first_step == 1 && g_strv_length(inexactness.ids) == 80));
    return inexactness.steps;
}

static void test_seeks_and_recordings(void)
{
    g_autoptr(Timeline) timeline = run_a_burst();
    int steps = count_inexact_steps(timeline, 60);
    g_assert_true(steps > 5 && steps < 20);
    g_assert_cmpint(count_inexact_steps(timeline, 3), ==, 3);
    g_assert_cmpint(count_inexact_steps(timeline, 0), ==, 0);

    g_autoptr(GBytes) file = recording_write(timeline, NULL, NULL);
    g_autoptr(Timeline) replay = recording_read(file, "burst.caromrec", NULL, NULL);
    for (int step = 60; step > 0; step--)
        g_assert_cmpint((timeline_summaries(replay)[step].marks & MARK_INEXACT) != 0, ==, step <= steps);
    for (int step = 60; step > 0; step--) {
        g_assert_cmpint(count_inexact_steps(replay, step), ==, MIN(step, steps));
        g_assert_cmpint(sample_read(timeline_simulation(replay), "world.error") > 1, ==, step <= steps);
    }
}

static void test_a_new_future_forgets(void)
{
    g_autoptr(Timeline) timeline = run_a_burst();
    timeline_seek(timeline, 0);
    g_autoptr(Scene) draft = scene_copy(timeline_start_scene(timeline));
    for (int i = 0; i < scene_count(draft); i++)
        if (scene_object(draft, i)->class == OBJECT_PARTICLE)
            scene_alter(draft, scene_object(draft, i)->id)->particle.parameters.filter.group = -1;
    g_autoptr(Edit) edit = edit_between("", timeline_start_scene(timeline), draft);
    g_autoptr(Future) old = timeline_apply(timeline, &(Input){INPUT_EDIT, .edit = edit});
    g_assert_cmpint(count_inexact_steps(timeline, 30), ==, 0);
    timeline_swap_future(timeline, old);
    g_assert_cmpint(count_inexact_steps(timeline, 3), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/accuracy/names-the-worst", test_names_the_worst);
    g_test_add_func("/accuracy/seeks-and-recordings", test_seeks_and_recordings);
    g_test_add_func("/accuracy/a-new-future-forgets", test_a_new_future_forgets);
    return g_test_run();
}
