/* Every command on a scene with rules and an emitter. */
#include "../harness.h"

#include <string.h>

#define GAME                                                                                             \
    "{'id': 'floor', 'type': 'body', 'motion': 'static', 'shapes': [{'type': 'box', 'size': [20, 1]}]}," \
    "{'id': 'ball', 'type': 'particle', 'position': [0, 2], 'formulas': {'x': 'random(-5, 5)'}},"        \
    "{'id': 'tap', 'type': 'emitter', 'template': 'ball', 'rate': 2, 'count': 5},"                       \
    "{'id': 'score', 'type': 'variable'},"                                                               \
    "{'id': 'land', 'type': 'rule', 'on': 'contact_began', 'of': 'floor', 'do': [{'remove': 'other'},"   \
    " {'set': 'score', 'to': 'score + 1'}]},"                                                            \
    "{'id': 'cheat', 'type': 'rule', 'on': 'key_pressed', 'key': 'c', 'do': [{'set': 'score', 'to': "    \
    "'-9'}]}, {'id': 'won', 'type': 'rule', 'when': 'score == 3', 'do': [{'pause': true}]}"

static void test_pause_ends_a_run(void)
{
    assert_contains(cli_shell(0, "carom-cli run game.carom --time 9 --watch score.value")->err,
                    "“won” paused");
    g_assert_cmpfloat(cli_cell(-1, "score.value"), ==, 3);
    cli_shell(0, "carom-cli run game.carom --time 9 --watch score.value --set won.enabled=false");
    g_assert_cmpfloat(cli_cell(-1, "score.value"), ==, 5);
    cli_shell(0, "carom-cli sweep game.carom --time 9 --vary tap.rate=1,2 --watch world.time");
    g_assert_cmpfloat_with_epsilon(cli_cell(0, "world.time") - cli_cell(1, "world.time"), 1, 0.02);
    assert_contains(cli_shell(0, "carom-cli inspect game.carom --step 130 --pair 'floor,tap#5'")->out,
                    "tap#5");
    cli_shell(0, "carom-cli render game.carom --step 130 -o game.svg");
}

/* The contact is told though the rule has removed one of its bodies. */
static void test_events(void)
{
    const char *out = cli_shell(0, "carom-cli run game.carom --time 0.7 --events")->out;
    assert_contains(out, "\"tap#1\"");
    assert_contains(strstr(out, "contact_began"), "\"event\": \"rule_fired\", \"rule\": \"land\"");
}

static void test_recordings(void)
{
    g_assert_cmpstr(
        cli_shell(0, "carom-cli run game.carom --time 1 --hold c:0.5:0.6 --record b.caromrec --hash")->err,
        ==, "");
    cli_shell(0, "carom-cli run game.carom --time 1 --events --record a.caromrec > a.txt && "
                 "carom-cli replay a.caromrec --events --verify | cmp - a.txt");
    assert_contains(cli_shell(1, "carom-cli diff a.caromrec b.caromrec")->out,
                    "step 31 (0.516667 s), at “score”");
}

static void test_saved_state_goes_on(void)
{
    cli_shell(0, "carom-cli run game.carom --time 1.2 --set won.enabled=false --save half.carom");
    cli_shell(0, "carom-cli run half.carom --time 9 --watch score.value");
    g_assert_cmpfloat(cli_cell(-1, "score.value"), ==, 5);
}

static void test_check(void)
{
    g_assert_cmpstr(cli_shell(0, "carom-cli check --strict game.carom")->err, ==, "");
    cli_write_scene("bad.carom",
                    "{'id': 'dot', 'type': 'particle'},"
                    "{'id': 'tap', 'type': 'emitter', 'template': 'dot'},"
                    "{'id': 'a', 'type': 'rule', 'when': 'dit.x > 1'},"
                    "{'id': 'b', 'type': 'rule', 'on': 'sensor_left', 'do': [{'break': 'dot'}]}");
    const char *err = cli_shell(1, "carom-cli check bad.carom")->err;
    assert_contains(err, "error: bad.carom: a.when: ");
    assert_contains(err, "error: bad.carom: b.do.0: ");
    assert_contains(err, "b: It waits for a sensor");
    assert_contains(err, "tap: Its copies gather");
    assert_contains(cli_shell(1, "carom-cli run bad.carom --steps 0")->err, "a.when");
}

static void test_export_warns(void)
{
    const char *err = cli_shell(0, "carom-cli convert game.carom game.json")->err;
    assert_contains(err, "Its formulas are left out");
    assert_contains(err, "Its template, “ball”");
    assert_contains(err, "“rule”");
}

int main(int argc, char **argv)
{
    cli_test_init(&argc, &argv);
    cli_write_scene("game.carom", GAME);
    g_test_add_func("/cli/rules/pause-ends-a-run", test_pause_ends_a_run);
    g_test_add_func("/cli/rules/events", test_events);
    g_test_add_func("/cli/rules/recordings", test_recordings);
    g_test_add_func("/cli/rules/saved-state-goes-on", test_saved_state_goes_on);
    g_test_add_func("/cli/rules/check", test_check);
    g_test_add_func("/cli/rules/export-warns", test_export_warns);
    return g_test_run();
}
