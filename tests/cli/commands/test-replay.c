/* carom-cli replay agrees with run, and reports damage. */
#include "../harness.h"

#include <string.h>

#define RUN "carom-cli run throw.carom --hold Up:0.5:1"

static void record(void)
{
    cli_shell(0, RUN " --steps 150 --record throw.caromrec --hash");
}

static void test_same_hash_as_run(void)
{
    static const int steps[] = {0, 30, 31, 60, 61, 150};
    record();
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autofree char *direct = g_strdup(cli_shell(0, RUN " --steps %d --hash", steps[i])->out);
        g_assert_cmpstr(cli_shell(0, "carom-cli replay throw.caromrec --step %d --hash", steps[i])->out, ==,
                        direct);
    }
}

static void test_same_table_as_run(void)
{
    record();
    g_autofree char *direct =
        g_strdup(cli_shell(0, RUN " --steps 150 --watch ball.y,ball.ay --every 7")->out);
    g_assert_cmpstr(cli_shell(0, "carom-cli replay - --watch ball.y,ball.ay --every 7 <throw.caromrec")->out,
                    ==, direct);
}

/* Each would differ if the recording's keys were passed over. */
static void test_other_commands_see_it_as_it_ran(void)
{
    record();
    cli_shell(0, RUN " --steps 400 --record long.caromrec --events >events; grep -q contact_began events;"
                     "carom-cli replay long.caromrec --events | cmp - events");
    cli_shell(
        0,
        "inspect() { carom-cli inspect --pair floor,ball --step 70 \"$@\"; }; inspect throw.caromrec >pair;"
        "inspect throw.carom --hold Up:0.5:1 | cmp - pair; ! inspect throw.carom | cmp -s - pair");
    cli_shell(0, "plot() { carom-cli plot --watch ball.y -o - \"$@\"; }; plot throw.caromrec >whole.png;"
                 "plot throw.caromrec --time 1.5 >part.png; plot throw.carom --hold Up:0.5:1 --steps 150 | "
                 "cmp - whole.png;"
                 "plot throw.carom --hold Up:0.5:1 --time 1.5 | cmp - part.png");
    assert_contains(cli_shell(2, "carom-cli inspect throw.caromrec --pair floor,ball --set ball.mass=2")->err,
                    "not a recording");
}

/* The frozen file is from an engine whose hashes this one does not give. */
static void test_stored_poses_are_owned_up_to(void)
{
    static const char *const commands[] = {"replay --events", "inspect --pair floor,ball --step 9",
                                           "plot --watch ball.y -o a.png",
                                           "render --step 9 --size 32x32 -o a.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        assert_contains(
            cli_shell(0, "carom-cli %s \"$G_TEST_SRCDIR/simulation/version-1.caromrec\"", commands[i])->err,
            "stored poses");
}

static void test_damage(void)
{
    record();
    assert_contains(cli_shell(0, "carom-cli replay throw.caromrec --verify")->out, "all 150 steps");
    cli_shell(0, "head -c -20 throw.caromrec >cut.caromrec");
    assert_contains(cli_shell(1, "carom-cli replay cut.caromrec --verify")->err, "cut short");
    assert_contains(cli_shell(0, "carom-cli replay cut.caromrec --watch ball.x")->err, "up to step 120");
    g_assert_cmpfloat(cli_cell(-1, "step"), ==, 120);
}

static void test_wrong_requests(void)
{
    record();
    assert_contains(cli_shell(1, "carom-cli replay throw.caromrec --step 151")->err, "ends at step 150");
    assert_contains(cli_shell(1, "carom-cli replay throw.caromrec --watch bal.x")->err, "“ball”");
    assert_contains(cli_shell(1, "carom-cli replay throw.carom")->err, "not a recording");
    cli_shell(2, "carom-cli replay throw.caromrec --step -1");
}

int main(int argc, char **argv)
{
    cli_test_init(&argc, &argv);
    g_test_add_func("/replay/same-hash-as-run", test_same_hash_as_run);
    g_test_add_func("/replay/same-table-as-run", test_same_table_as_run);
    g_test_add_func("/replay/as-it-ran", test_other_commands_see_it_as_it_ran);
    g_test_add_func("/replay/stored-poses", test_stored_poses_are_owned_up_to);
    g_test_add_func("/replay/damage", test_damage);
    g_test_add_func("/replay/wrong-requests", test_wrong_requests);
    return g_test_run();
}
