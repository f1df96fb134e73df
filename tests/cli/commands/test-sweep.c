/* carom-cli sweep. */
#include "../harness.h"

#define SWEEP "carom-cli sweep throw.carom "
#define GRID SWEEP "--vary ball.speed=2:14:7 --vary ball.restitution=0,0.5,1 --time 2 --watch ball.x,ball.y "

static void test_longest_throw(void)
{
    /* From 15° to 75°, by fives. */
    cli_shell(0,
              SWEEP
              "--vary ball.heading=%.17g:%.17g:13 --set world.rate=600 --until 'ball.y<0.2' --watch ball.x",
              G_PI / 12, 5 * G_PI / 12);
    g_assert_cmpint(cli_row_count(), ==, 13);
    int best = 0;
    for (int row = 1; row < cli_row_count(); row++)
        if (cli_cell(row, "ball.x") > cli_cell(best, "ball.x"))
            best = row;
    g_assert_cmpfloat_with_epsilon(cli_cell(best, "ball.heading"), G_PI / 4, 1e-12);
    g_assert_cmpfloat_with_epsilon(cli_cell(best, "ball.x"), 100 / 9.81, 0.02);
}

static void test_order_and_spelling(void)
{
    const Outcome *sweep = cli_shell(0, SWEEP "--vary 'ball.velocity=[1,2], [3,4]' --vary ball.x=-0.1:0.3:5 "
                                              "--vary world.quality=fast --steps 0 --watch ball.vy");
    g_assert_true(g_str_has_prefix(sweep->out, "ball.velocity,ball.x,world.quality,ball.vy\n"
                                               "\"[1,2]\",-0.1,fast,2\n"
                                               "\"[1,2]\",0,fast,2\n"
                                               "\"[1,2]\",0.1,fast,2\n"
                                               "\"[1,2]\",0.2,fast,2\n"
                                               "\"[1,2]\",0.3,fast,2\n"
                                               "\"[3,4]\",-0.1,fast,4\n"));
    g_assert_cmpint(cli_row_count(), ==, 10);
}

static void test_agrees_with_run(void)
{
    cli_shell(0, "carom-cli run throw.carom --set ball.speed=14 --set ball.restitution=1 --hold Up:0:0.1 "
                 "--time 2 --watch ball.y");
    double y = cli_cell(-1, "ball.y");
    cli_shell(0, GRID "--hold Up:0:0.1");
    g_assert_cmpfloat(cli_cell(-1, "ball.y"), ==, y);
}

static void test_extremes(void)
{
    cli_shell(0, SWEEP "--vary ball.vy=4,8 --time 1 --watch ball.y,ball.x --extremes");
    g_assert_cmpfloat_with_epsilon(cli_cell(1, "ball.y.max"), 0.2 + 64 / (2 * 9.81), 0.01);
    g_assert_cmpfloat(cli_cell(1, "ball.y.min"), ==, 0.2);
    g_assert_cmpfloat(cli_cell(1, "ball.x.max"), ==, cli_cell(1, "ball.x"));
}

static void test_shards_add_up(void)
{
    cli_shell(0, GRID "--threads 1 > whole.csv; " GRID "--threads 4 | cmp - whole.csv; "
                      "PARALLEL_HOME=$PWD parallel " GRID "--shard {}/4 '>' part{}.csv ::: 1 2 3 4; "
                      "awk 'NR == 1 || FNR > 1' part[1-4].csv | cmp - whole.csv; cat part2.csv");
    g_assert_cmpint(cli_row_count(), ==, 5);
    cli_shell(0, GRID "--shard 1/100");
    g_assert_cmpint(cli_row_count(), ==, 0);
}

static void test_bad_values(void)
{
    const Outcome *sweep = cli_shell(1, SWEEP "--vary ball.restitution=0:3:4 --time 1");
    g_assert_cmpstr(sweep->out, ==, "");
    assert_contains(sweep->err, "ball.restitution");

    /* Only the middle of this range is no whole number. */
    sweep = cli_shell(1, SWEEP "--vary world.epa_iterations=10:11:3 --steps 0 --watch ball.x");
    g_assert_cmpstr(sweep->out, ==, "world.epa_iterations,ball.x\n10,0\n10.5,\n11,0\n");
    assert_contains(sweep->err, "With 10.5");
}

static void test_one_warning(void)
{
    g_autoptr(GString) objects = g_string_new("{'id': 'p', 'type': 'particle'}");
    for (int i = 0; i < 80; i++)
        g_string_append_printf(objects, ", {'id': 'p%d', 'type': 'particle'}", i);
    cli_write_scene("spot.carom", objects->str);

    g_assert_cmpstr(cli_shell(0, "carom-cli run spot.carom --steps 5 --watch world.error")->err, ==,
                    "carom-cli run: warning: The motion of “p”, “p0” and 79 more is inexact in 5 steps, from "
                    "step 1. So many overlap on one spot that they pass through one another. Spreading them "
                    "out or deleting copies would help.\n");
    g_assert_cmpfloat(cli_cell(-1, "world.error"), >, 1);

    static const char *const others[] = {
        "replay spot.caromrec --hash", "render spot.carom --step 5 -o spot.png --size 64x64",
        "render spot.caromrec --step 5 --strobe 3 -o spot.png --size 64x64",
        "plot spot.carom --steps 5 --watch p.y -o spot.png", "inspect spot.carom --step 5 --pair p,p0"};
    cli_shell(0, "carom-cli run spot.carom --steps 5 --record spot.caromrec --hash");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        const char *warning = cli_shell(0, "carom-cli %s", others[i])->err;
        assert_contains(warning, "warning: The motion of “p”, “p0” and 79 more is inexact in 5 steps");
        g_assert_cmpstr(strchr(warning, '\n'), ==, "\n");
    }

    const char *err =
        cli_shell(0, "carom-cli sweep spot.carom --steps 5 --vary p.x=3,4,5 --watch p.error")->err;
    assert_contains(
        err, "warning: 3 runs are inexact, the first with p.x=3: The motion of “p0”, “p1” and 78 more");
    g_assert_cmpstr(strchr(err, '\n'), ==, "\n");
    g_assert_cmpfloat(cli_cell(-1, "p.error"), <=, 1);
    g_assert_cmpstr(cli_shell(0, GRID)->err, ==, "");
}

int main(int argc, char **argv)
{
    cli_test_init(&argc, &argv);
    g_test_add_func("/cli/sweep/longest-throw-is-at-45-degrees", test_longest_throw);
    g_test_add_func("/cli/sweep/order-and-spelling", test_order_and_spelling);
    g_test_add_func("/cli/sweep/agrees-with-run", test_agrees_with_run);
    g_test_add_func("/cli/sweep/extremes", test_extremes);
    g_test_add_func("/cli/sweep/shards-add-up", test_shards_add_up);
    g_test_add_func("/cli/sweep/bad-values", test_bad_values);
    g_test_add_func("/cli/sweep/one-warning", test_one_warning);
    return g_test_run();
}
