/* After any seeded sequence of things done to a timeline, what it shows and what it has sampled are still
 * those of a plain replay of its log. */
#include "sample.h"

#include "simulation/recording/recording.h"
#include "tests/rounds.h"

enum {
    SEEDS = 4,
    MOVES = 120,
    LONGEST_RUN = 70,
};

typedef struct {
    Timeline *timeline;
    GRand *random;
    Future *future; /* the last that was replaced */
} Shuffle;

static int pick(const Shuffle *shuffle, int count)
{
    return g_rand_int_range(shuffle->random, 0, count);
}

static void keep(Shuffle *shuffle, Future *future)
{
    if (future != NULL) {
        future_free(shuffle->future);
        shuffle->future = future;
    }
}

static void play(Shuffle *shuffle)
{
    for (int i = pick(shuffle, 15); i > 0 && timeline_position(shuffle->timeline) < LONGEST_RUN; i--) {
        timeline_keep_blend_start(shuffle->timeline);
        timeline_step(shuffle->timeline);
    }
    timeline_blend(shuffle->timeline, 0.5);
}

static void seek(Shuffle *shuffle)
{
    timeline_seek(shuffle->timeline, MAX(timeline_position(shuffle->timeline) - pick(shuffle, 20), 0));
}

static void seek_partly(Shuffle *shuffle)
{
    if (pick(shuffle, 2) == 0)
        timeline_begin_seek(shuffle->timeline, pick(shuffle, LONGEST_RUN));
    else
        timeline_begin_seek_impact(shuffle->timeline, (const char *const[]){"ball", NULL},
                                   2 * pick(shuffle, 2) - 1);
    for (int i = pick(shuffle, 25); i > 0; i--)
        timeline_catch_up(shuffle->timeline, 0);
}

static void give_input(Shuffle *shuffle)
{
    InputKind kind = pick(shuffle, INPUT_EDIT);
    Vec2 point = {pick(shuffle, 5) - 6, 0.5 + pick(shuffle, 3)};
    const char *name = kind == INPUT_KEY_DOWN || kind == INPUT_KEY_UP ? "Up" : "ball";
    keep(shuffle, timeline_apply(shuffle->timeline, &(Input){kind, name, point, {0.1, 0}, {point}}));
}

static void edit(Shuffle *shuffle)
{
    g_autofree char *value = g_strdup_printf("%d", 50 + pick(shuffle, 20));
    keep(shuffle, sample_set(shuffle->timeline, pick(shuffle, 2) == 0 ? "world.rate" : "low.mass", value));
}

static void amend(Shuffle *shuffle)
{
    g_autofree char *color = g_strdup_printf("#%06d", pick(shuffle, 1000));
    g_autoptr(Edit) paint =
        sample_edit(simulation_scene(timeline_simulation(shuffle->timeline)), "ball.color", color);
    g_assert_true(timeline_amend(shuffle->timeline, paint));
}

static void swap(Shuffle *shuffle)
{
    g_autoptr(Scene) start = scene_copy(timeline_start_scene(shuffle->timeline));
    if (pick(shuffle, 4) == 0)
        keep(shuffle, timeline_restart(shuffle->timeline, start));
    else if (shuffle->future != NULL)
        timeline_swap_future(shuffle->timeline, shuffle->future);
}

static void ask(Shuffle *shuffle)
{
    timeline_series(shuffle->timeline, "ball.y", FUTURE_PRESENT);
    timeline_series(shuffle->timeline, "ball.y", FUTURE_REPLACED);
    timeline_afterimages(shuffle->timeline, 5, 2);
    timeline_set_budget(shuffle->timeline, pick(shuffle, 400000));
}

static void check(Timeline *timeline)
{
    timeline_begin_seek(timeline, timeline_position(timeline));
    timeline_series(timeline, "ball.y", FUTURE_PRESENT);
    timeline_catch_up(timeline, G_MAXINT64);
    Series heights = timeline_series(timeline, "ball.y", FUTURE_PRESENT);
    g_autoptr(GBytes) file = recording_write(timeline, NULL, NULL);
    g_autoptr(Timeline) replay = recording_read(file, "run", NULL, NULL);
    g_assert_cmpint(heights.count, ==, timeline_end(replay) + 1);

    for (int step = 0; step < heights.count; step++) {
        if (step > 0)
            timeline_step(replay);
        const Simulation *frame = timeline_simulation(replay);
        g_assert_cmpfloat(heights.values[step], ==, sample_read(frame, "ball.y"));
        g_assert_cmpfloat(timeline_time_at(timeline, step), ==, simulation_time(frame));
        if (step == timeline_position(timeline)) {
            assert_hash(timeline, simulation_hash(frame));
            g_assert_true(object_equal(scene_find(simulation_scene(frame), "ball"),
                                       scene_find(simulation_scene(timeline_simulation(timeline)), "ball")));
        }
    }
    g_assert_cmpint(timeline_diverged_at(replay), ==, -1);
}

static void test_shuffle(void)
{
    static void (*const moves[])(Shuffle *) = {play,       play, seek,  seek_partly, give_input,
                                               give_input, edit, amend, swap,        ask};
    g_autoptr(Scene) scene = sample_busy_scene();
    for (int seed = 0; seed < test_rounds(SEEDS); seed++) {
        g_autoptr(Timeline) timeline = timeline_new(scene);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Shuffle shuffle = {timeline, random};
        for (int i = 1; i <= MOVES; i++) {
            moves[pick(&shuffle, G_N_ELEMENTS(moves))](&shuffle);
            if (i % 30 == 0)
                check(timeline);
        }
        future_free(shuffle.future);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/timeline/shuffle", test_shuffle);
    return g_test_run();
}
