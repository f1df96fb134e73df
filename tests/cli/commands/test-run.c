/* carom-cli run. The ball of throw.carom leaves (0, 0.2) at (6, 8) m/s and weighs 1 kg. */
#include "../harness.h"

#include <math.h>

#define RUN "carom-cli run throw.carom "
#define GRAVITY 9.81

static void test_table(void)
{
    const Outcome *run = cli_shell(0, RUN "--time 1.001 --watch ball.x,ball.y --watch ball.mass --every 25");
    g_assert_true(g_str_has_prefix(run->out, "step,time,ball.x,ball.y,ball.mass\n0,0,0,0.2,1\n"));
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpint(cli_row_count(), ==, 4);
    g_assert_cmpfloat(cli_cell(2, "step"), ==, 50);
    g_assert_cmpfloat_with_epsilon(cli_cell(2, "time"), 50.0 / 60, 1e-12);
    g_assert_cmpfloat(cli_cell(-1, "step"), ==, 60);
    g_assert_cmpfloat_with_epsilon(cli_cell(-1, "ball.y"), 8.2 - GRAVITY / 2, 1e-3);

    cli_shell(0, RUN "--steps 010 --every 5");
    g_assert_cmpint(cli_row_count(), ==, 3);
    g_assert_cmpfloat(cli_cell(-1, "step"), ==, 10);
}

static void test_set(void)
{
    cli_shell(0, RUN "--time 1 --set world.rate=10 --set 'world.gravity=[0,0]' --set ball.speed=5 "
                     "--set ball.heading=0 --watch ball.x,ball.y");
    g_assert_cmpfloat(cli_cell(-1, "step"), ==, 10);
    g_assert_cmpfloat_with_epsilon(cli_cell(-1, "ball.x"), 5, 1e-6);
    g_assert_cmpfloat_with_epsilon(cli_cell(-1, "ball.y"), 0.2, 1e-6);
    cli_shell(0, "cmp <(" RUN "--time 3 --hash --set world.quality=fast) "
                 "<(" RUN "--time 3 --hash --set world.quality='\"fast\"')");
}

static void test_hold(void)
{
    cli_shell(0, RUN "--time 1 --hold up:0.25:0.6 --hold Up:0.5:0.75 --watch ball.vy");
    g_assert_cmpfloat_with_epsilon(cli_cell(15, "ball.vy"), 8 - GRAVITY / 4, 1e-4);
    g_assert_cmpfloat_with_epsilon(cli_cell(-1, "ball.vy"), 8 - GRAVITY + 15 * 0.5, 1e-4);
    assert_contains(cli_shell(0, RUN "--steps 1 --hold Uo:0:1")->err, "“Up”");
}

static void test_until_and_expect(void)
{
    cli_shell(0, RUN "--until 'ball.vy<0' --every 1000 --expect 'ball.y>3' --expect 'ball.x<5'");
    g_assert_cmpfloat(cli_cell(-1, "step"), ==, ceil(8 / GRAVITY * 60));
    cli_shell(0, RUN "--until 'ball.vy<0' --steps 7");
    g_assert_cmpfloat(cli_cell(-1, "step"), ==, 7);
    assert_contains(cli_shell(1, RUN "--steps 0 --expect 'ball.y>3'")->err, "ball.y is 0.2");

    cli_write_scene("empty.carom", "");
    assert_contains(cli_shell(1, "carom-cli run empty.carom --until 'world.time<0' --hash")->err, "--steps");
}

static void assert_event(const char *lines, const char *part)
{
    assert_contains(lines, part);
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    for (char **line = each; **line; line++) {
        json_t *event = json_loads(*line, 0, NULL);
        g_assert_true(json_is_integer(json_object_get(event, "step")));
        json_decref(event);
    }
}

static void test_events(void)
{
    cli_shell(0, RUN "--time 2 --events --watch ball.x > events; head -1 events");
    g_assert_cmpstr(json_string_value(json_object_get(cli_json(), "event")), ==, "contact_began");
    g_assert_cmpfloat_with_epsilon(json_number_value(json_object_get(cli_json(), "speed")),
                                   sqrt(64 + 2 * GRAVITY * 0.1), 0.2);
    g_assert_nonnull(json_object_get(json_object_get(cli_json(), "values"), "ball.x"));

    cli_write_scene("gate.carom",
                    "{'id': 'gate', 'type': 'body', 'motion': 'static', 'position': [0, -1],"
                    " 'shapes': [{'type': 'box', 'size': [1, 0.5], 'sensor': true}]},"
                    "{'id': 'bob', 'type': 'particle'},"
                    "{'id': 'thread', 'type': 'rod', 'b': 'bob', 'anchor_a': [0, 1], 'breaking_force': 1}");
    const char *lines = cli_shell(0, "carom-cli run gate.carom --time 1 --events")->out;
    assert_event(lines, "\"event\": \"joint_broke\", \"joint\": \"thread\", \"a\": null, \"b\": \"bob\"");
    assert_event(lines, "\"event\": \"sensor_entered\", \"a\": \"gate\", \"b\": \"bob\"");
    assert_event(lines, "\"event\": \"sensor_left\"");
}

static void test_hash(void)
{
    g_autofree char *hash = g_strdup(cli_shell(0, RUN "--steps 150 --hash --watch ball.x --threads 1")->out);
    g_assert_true(g_regex_match_simple("^[0-9a-f]{16}\n\\z", hash, 0, 0));
    g_assert_cmpstr(cli_shell(0, "carom-cli run - --steps 150 --hash --threads 3 < throw.carom")->out, ==,
                    hash);
    g_assert_cmpstr(cli_shell(0, RUN "--steps 150 --hash --record a.caromrec")->out, ==, hash);
    g_assert_cmpstr(cli_shell(0, RUN "--steps 149 --hash")->out, !=, hash);
}

static void test_save(void)
{
    cli_shell(0, RUN "--steps 30 --save - | carom-cli run - --steps 30 --watch ball.y --save end.carom");
    double y = cli_cell(-1, "ball.y");
    g_assert_cmpfloat_with_epsilon(y, 8.2 - GRAVITY / 2, 1e-3);
    cli_shell(0, "carom-cli run end.carom --steps 0 --watch ball.y");
    g_assert_cmpfloat(cli_cell(0, "ball.y"), ==, y);
}

static void test_ids_stay_text(void)
{
    cli_write_scene("odd.carom", "{'id': 'Kugel \\'ü\\'', 'type': 'particle'}");
    g_assert_cmpstr(cli_shell(0, "LC_ALL=C carom-cli run odd.carom --steps 0 --watch 'Kugel \"ü\".x'")->out,
                    ==, "step,time,\"Kugel \"\"ü\"\".x\"\n0,0,0\n");
    cli_write_scene("formula.carom", "{'id': '@sum', 'type': 'particle'}");
    assert_contains(cli_shell(0, "carom-cli run formula.carom --steps 0 --watch @sum.x")->out, ",'@sum.x\n");
}

static void test_failed_output(void)
{
    g_assert_cmpstr(cli_shell(141, RUN "--steps 1000000 | head -1")->err, ==, "");
    g_assert_cmpstr(cli_shell(141, "trap '' PIPE; " RUN "--steps 1000000 | head -1")->err, ==, "");
    assert_contains(cli_shell(1, RUN "--steps 1 > /dev/full")->err, "No space");
    assert_contains(cli_shell(1, RUN "--steps 1 --save missing/end.carom")->err, "missing/end.carom");
}

int main(int argc, char **argv)
{
    cli_test_init(&argc, &argv);
    g_test_add_func("/cli/run/table", test_table);
    g_test_add_func("/cli/run/set", test_set);
    g_test_add_func("/cli/run/hold", test_hold);
    g_test_add_func("/cli/run/until-and-expect", test_until_and_expect);
    g_test_add_func("/cli/run/events", test_events);
    g_test_add_func("/cli/run/hash", test_hash);
    g_test_add_func("/cli/run/save", test_save);
    g_test_add_func("/cli/run/ids-stay-text", test_ids_stay_text);
    g_test_add_func("/cli/run/failed-output", test_failed_output);
    return g_test_run();
}
