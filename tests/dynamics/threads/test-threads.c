/* A run has the same bits on any number of threads, with or without AVX2. */
#include "carom.h"
#include "tests/rounds.h"

#include <stdlib.h>

/* Each is large enough for its steps to be shared, and runs until its bodies have met. */
static const struct {
    CrowdKind kind;
    double scale;
    int steps;
} crowds[] = {
    {CROWD_PYRAMID, 0.45, 4}, {CROWD_PILE, 0.3, 45},  {CROWD_NET, 0.6, 4},
    {CROWD_DRUM, 0.6, 30},    {CROWD_CLOTH, 0.42, 4}, {CROWD_TERRAIN, 0.55, 45},
};

static int threads_at_rest;

static int count_threads(void)
{
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    int count = 0;
    while (g_dir_read_name(threads))
        count++;
    return count;
}

/* The hash after every step, one after another. */
static char *run(size_t index, Quality quality, int threads, bool avx2)
{
    Crowd *crowd = crowd_new(crowds[index].kind, crowds[index].scale);
    if (!avx2)
        setenv("CAROM_NO_AVX2", "1", true);
    g_autoptr(World) world = crowd_world_new(crowd, quality, true);
    unsetenv("CAROM_NO_AVX2");
    world_set_threads(world, threads);

    GString *hashes = g_string_new(crowd->name);
    for (int step = 0; step < crowds[index].steps; step++) {
        world_step(world);
        g_string_append_printf(hashes, " %" G_GINT64_MODIFIER "x", (guint64)world_hash(world));
    }
    /* A world starts its threads with the first job that it shares. */
    g_assert_cmpint(count_threads(), >=, threads_at_rest + threads - 1);
    g_assert_true(world_contact_count(world) > 0 || crowd->joints->len > 0);
    crowd_free(crowd);
    return g_string_free(hashes, FALSE);
}

static void check_same_bits(Quality quality)
{
    for (size_t i = 0; i < G_N_ELEMENTS(crowds); i++) {
        g_autofree char *alone = run(i, quality, 1, true);
        g_autofree char *shared = run(i, quality, 2, true);
        g_autofree char *portable = run(i, quality, 2, false);
        g_assert_cmpstr(shared, ==, alone);
        g_assert_cmpstr(portable, ==, alone);
    }
}

static void test_precise_has_the_same_bits(void)
{
    check_same_bits(QUALITY_PRECISE);
}

static void test_fast_has_the_same_bits(void)
{
    check_same_bits(QUALITY_FAST);
}

/* All that `./dev races` runs, since ThreadSanitizer makes a step thirty times as slow. */
static void test_steps_are_shared(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(crowds); i++) {
        g_free(run(i, QUALITY_PRECISE, 2, true));
        g_free(run(i, QUALITY_FAST, 2, false));
    }
}

static gpointer count_others(gpointer data)
{
    threads_at_rest = count_threads() - 1;
    return NULL;
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    /* ThreadSanitizer starts a thread of its own with the program's first. */
    g_thread_join(g_thread_new("counter", count_others, NULL));
    g_test_add_func("/threads/steps-are-shared", test_steps_are_shared);
    if (!SANITIZED) {
        g_test_add_func("/threads/precise-has-the-same-bits", test_precise_has_the_same_bits);
        g_test_add_func("/threads/fast-has-the-same-bits", test_fast_has_the_same_bits);
    }
    return g_test_run();
}
