/* Formulas and variables on the command line. */
#include "../harness.h"

#define CARTS                                                                                          \
    "{'id': 'a', 'type': 'particle', 'velocity': [1, 0], 'collides': false},"                          \
    "{'id': 'b (2)', 'type': 'particle', 'position': [0, 5], 'formulas': {'velocity.x': '2*k'}},"      \
    "{'id': 'k', 'type': 'variable', 'value': 2},"                                                     \
    "{'id': 'push', 'type': 'thruster', 'targets': ['a'], 'direction': [0, 1], 'formulas': {'force': " \
    "'3*time'}}"

static void test_watch(void)
{
    cli_write_scene("carts.carom", CARTS);
    const Outcome *outcome = cli_shell(
        0, "carom-cli run carts.carom --time 1 --every 60 --watch \"'b (2)'.vx - a.vx,max(a.x, k, 0),k\" "
           "--watch '2*a.x,-a.vx,push.force,b (2).vx,=time^2'");
    assert_contains(outcome->out, "step,time,'b (2)'.vx - a.vx,\"max(a.x, k, 0)\",k,2*a.x,'-a.vx,push.force,"
                                  "b (2).vx,'=time^2\n");
    assert_contains(outcome->out, "\n0,0,3,2,2,0,-1,0,4,0\n");
    outcome = cli_shell(0, "carom-cli run carts.carom --time 1 --watch '2*a.x,push.force'");
    g_assert_cmpfloat_with_epsilon(cli_cell(-1, "2*a.x"), 2, 1e-9);
    g_assert_cmpfloat_with_epsilon(cli_cell(-1, "push.force"), 3, 1e-9);
    assert_contains(cli_shell(1, "carom-cli run carts.carom --time 1 --watch 'a.x + kk'")->err, "“k”");
    cli_shell(0, "carom-cli plot carts.carom --time 1 --watch 'hypot(a.x, a.y)' --against '2*time' -o p.svg");
}

static void test_conditions(void)
{
    cli_write_scene("carts.carom", CARTS);
    cli_shell(0, "carom-cli run carts.carom --until 'push.force > k' --watch time");
    g_assert_cmpfloat_with_epsilon(cli_cell(-1, "time"), 2.0 / 3, 0.02);
    assert_contains(cli_shell(1, "carom-cli run carts.carom --steps 0 --expect 'a.vx > k + time'")->err,
                    "a.vx is 1 at step 0; k.value = 2; world.time = 0");
}

static void test_variables(void)
{
    cli_write_scene("carts.carom", CARTS);
    cli_shell(0, "carom-cli run carts.carom --steps 1 --set k=3 --watch 'b (2).vx'");
    g_assert_cmpfloat(cli_cell(-1, "b (2).vx"), ==, 6);
    cli_shell(0, "carom-cli run carts.carom --time 1 --set 'k==5*time' --watch k");
    g_assert_cmpfloat_with_epsilon(cli_cell(-1, "k"), 5, 1e-9);
    cli_shell(0, "carom-cli sweep carts.carom --steps 1 --vary k=1:3:3 --watch 'b (2).vx - a.vx'");
    g_assert_cmpfloat(cli_cell(2, "b (2).vx - a.vx"), ==, 5);
}

static void test_check(void)
{
    cli_write_scene("bad.carom", "{'id': 'a', 'type': 'particle', 'formulas': {'mass': '2*'}},"
                                 "{'id': 'b', 'type': 'particle', 'formulas': {'mass': 'c.mass'}},"
                                 "{'id': 'gauge', 'type': 'meter', 'value': 'a.x - a.z'},"
                                 "{'id': 'memo', 'type': 'note', 'text': '{a.x} {sine(1)}', 'live': true}");
    const Outcome *outcome = cli_shell(1, "carom-cli check bad.carom");
    assert_contains(outcome->err, "error: bad.carom: a.mass: ");
    assert_contains(outcome->err, "error: bad.carom: b.mass: ");
    assert_contains(outcome->err, "warning: bad.carom: gauge.value: ");
    assert_contains(outcome->err, "warning: bad.carom: memo.text: ");
    assert_contains(cli_shell(1, "carom-cli run bad.carom --steps 0")->err, "a.mass");

    cli_write_scene("circle.carom", "{'id': 'p', 'type': 'variable', 'formulas': {'value': 'q'}},"
                                    "{'id': 'q', 'type': 'variable', 'formulas': {'value': 'p'}}");
    assert_contains(cli_shell(1, "carom-cli check circle.carom")->err, "depends on itself");
}

static void test_versions(void)
{
    cli_write_scene("old.carom",
                    "{'id': 'a', 'type': 'particle'}, {'id': 'memo', 'type': 'note', 'text': '{a.x}'},"
                    "{'id': 'gauge', 'type': 'meter', 'value': 'a.x'}");
    assert_contains(cli_shell(0, "carom-cli set old.carom gauge.value=a.y -o -")->out, "\"version\": 1");
    assert_contains(cli_shell(0, "carom-cli set old.carom memo.live=true -o -")->out, "\"version\": 2");
    const Outcome *outcome = cli_shell(0, "carom-cli set old.carom 'gauge.value=2*a.y' -o -");
    assert_contains(outcome->out, "\"version\": 2");
    assert_contains(outcome->out, "\"=2*a.y\"");
}

int main(int argc, char **argv)
{
    cli_test_init(&argc, &argv);
    g_test_add_func("/formulas/watch", test_watch);
    g_test_add_func("/formulas/conditions", test_conditions);
    g_test_add_func("/formulas/variables", test_variables);
    g_test_add_func("/formulas/check", test_check);
    g_test_add_func("/formulas/versions", test_versions);
    return g_test_run();
}
