/* The clock plays, loops, looks back and pauses by itself. Tests wait for frames, never for times. */
#include "../simulation/sample.h"

#include "editor/document/clock.h"

typedef struct {
    CaromClock *clock;
    Timeline *timeline;
    char *notice;
} Fixture;

#define WAIT(condition)  \
    while (!(condition)) \
    g_main_context_iteration(NULL, TRUE)

static void keep_notice(CaromClock *clock, const char *message, Fixture *fixture)
{
    g_free(fixture->notice);
    fixture->notice = g_strdup(message);
}

static void set_up(Fixture *fixture, gconstpointer unused)
{
    g_autoptr(Scene) scene = sample_drop();
    fixture->timeline = timeline_new(scene);
    fixture->clock = carom_clock_new(fixture->timeline);
    carom_clock_set_speed(fixture->clock, CLOCK_FASTEST);
    g_signal_connect(fixture->clock, "notice", G_CALLBACK(keep_notice), fixture);
}

static void tear_down(Fixture *fixture, gconstpointer unused)
{
    g_object_unref(fixture->clock);
    g_free(fixture->notice);
}

static void test_play_and_reverse(Fixture *fixture, gconstpointer unused)
{
    gint64 start = g_get_monotonic_time();
    carom_clock_set_playing(fixture->clock, true);
    WAIT(timeline_position(fixture->timeline) >= 50);
    int end = timeline_position(fixture->timeline);
    g_assert_cmpfloat(end - 1, <=,
                      60 * CLOCK_FASTEST * (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);

    carom_clock_play_reverse(fixture->clock);
    WAIT(!carom_clock_get_playing(fixture->clock));
    g_assert_cmpint(timeline_position(fixture->timeline), ==, 0);
    g_assert_cmpint(timeline_end(fixture->timeline), ==, end);
}

static void test_paused_is_idle(Fixture *fixture, gconstpointer unused)
{
    carom_clock_step(fixture->clock, 30);
    WAIT(timeline_series(fixture->timeline, "ball.y", FUTURE_PRESENT).count == 31);
    for (int i = 0; i < 10; i++)
        g_main_context_iteration(NULL, FALSE);
    g_assert_null(g_main_context_find_source_by_user_data(NULL, fixture->clock));
}

static void test_slow_motion_is_smooth(Fixture *fixture, gconstpointer unused)
{
    timeline_seek(fixture->timeline, 10);
    carom_clock_set_speed(fixture->clock, CLOCK_SLOWEST);
    carom_clock_set_playing(fixture->clock, true);
    WAIT(timeline_picture(fixture->timeline) != timeline_simulation(fixture->timeline));
    double first = sample_read(timeline_picture(fixture->timeline), "ball.y");
    WAIT(sample_read(timeline_picture(fixture->timeline), "ball.y") != first);
    double second = sample_read(timeline_picture(fixture->timeline), "ball.y");
    g_assert_cmpfloat(second, <, first);
    g_assert_cmpfloat(second, >, sample_read(timeline_simulation(fixture->timeline), "ball.y"));
    carom_clock_set_playing(fixture->clock, false);
    g_assert_true(timeline_picture(fixture->timeline) == timeline_simulation(fixture->timeline));
}

static void test_loop(Fixture *fixture, gconstpointer unused)
{
    timeline_seek(fixture->timeline, 40);
    timeline_set_loop(fixture->timeline, &(StepRange){23, 40});
    carom_clock_set_playing(fixture->clock, true);
    for (int i = 0; i < 60; i++) {
        g_main_context_iteration(NULL, TRUE);
        g_assert_cmpint(timeline_position(fixture->timeline), >=, 23);
    }
    WAIT(timeline_position(fixture->timeline) < 40);
    g_assert_cmpint(timeline_end(fixture->timeline), ==, 40);
}

static void test_look_back(Fixture *fixture, gconstpointer unused)
{
    carom_clock_set_playing(fixture->clock, true);
    WAIT(timeline_position(fixture->timeline) >= 20);
    int present = timeline_position(fixture->timeline);
    carom_clock_set_looking_back(fixture->clock, true);
    carom_clock_step(fixture->clock, 10);
    carom_clock_step(fixture->clock, -10);
    WAIT(!timeline_is_seeking(fixture->timeline));
    g_assert_cmpint(timeline_position(fixture->timeline), ==, present - 10);
    carom_clock_set_looking_back(fixture->clock, false);
    g_assert_cmpint(timeline_destination(fixture->timeline), ==, present);
    g_assert_true(carom_clock_get_playing(fixture->clock));
}

static void test_pause_when(Fixture *fixture, gconstpointer unused)
{
    const Scene *scene = timeline_start_scene(fixture->timeline);
    carom_clock_pause_when(fixture->clock, condition_new(scene, "ball.y<1", NULL));
    carom_clock_set_playing(fixture->clock, true);
    WAIT(fixture->notice != NULL);
    g_assert_false(carom_clock_get_playing(fixture->clock));
    g_assert_cmpint(timeline_position(fixture->timeline), ==, (int)ceil(60 * sqrt(2 / 9.81)));
    g_assert_nonnull(strstr(fixture->notice, "ball.y<1"));

    carom_clock_set_playing(fixture->clock, true);
    WAIT(!carom_clock_get_playing(fixture->clock));
    g_assert_cmpint(timeline_position(fixture->timeline), >, 60);
}

static void test_blow_up(Fixture *fixture, gconstpointer unused)
{
    Input throw = {INPUT_PLACE, "ball", .kinematics = {{0, 1e308}, 0, {0, 1.7e308}}};
    g_assert_null(timeline_apply(fixture->timeline, &throw));
    carom_clock_set_playing(fixture->clock, true);
    WAIT(fixture->notice != NULL);
    g_assert_false(carom_clock_get_playing(fixture->clock));
    g_assert_nonnull(strstr(fixture->notice, "“ball”"));
}

static void test_no_impact(Fixture *fixture, gconstpointer unused)
{
    carom_clock_seek_impact(fixture->clock, NULL, -1);
    WAIT(fixture->notice != NULL);
    g_assert_cmpstr(fixture->notice, ==, "No earlier impact");
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer))
{
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("/clock/play-and-reverse", test_play_and_reverse);
    add("/clock/paused-is-idle", test_paused_is_idle);
    add("/clock/slow-motion-is-smooth", test_slow_motion_is_smooth);
    add("/clock/loop", test_loop);
    add("/clock/look-back", test_look_back);
    add("/clock/pause-when", test_pause_when);
    add("/clock/blow-up", test_blow_up);
    add("/clock/no-impact", test_no_impact);
    return g_test_run();
}
