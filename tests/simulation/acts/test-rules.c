/* What sets rules off, and what they do. */
#include "lab.h"

#define COUNT "{'set': 'n.value', 'to': 'n + 1'}"

static Lab *counting(const char *world)
{
    Lab *lab = lab_new("%s", world);
    lab_add(lab, "variable", "n", "%s", "");
    return lab;
}

static void formula_fires_as_it_becomes_true(void)
{
    g_autoptr(Lab) lab = counting("");
    lab_add(lab, "rule", "r", "'when': 'time %% 1 > 0.5', 'do': [" COUNT "]");
    int marks = 0;
    while (lab_step(lab, 4))
        marks += simulation_firing_count(lab_simulation(lab));
    g_assert_cmpfloat(lab_read(lab, "n.value"), ==, 4);
    g_assert_cmpfloat(lab_read(lab, "r.fired"), ==, marks);
}

static void timers_tick_at_any_period(GRand *random)
{
    double period = 1.0 / g_rand_int_range(random, 1, 300);
    g_autoptr(Lab) lab = counting("");
    lab_add(lab, "rule", "r", "'on': 'timer', 'period': %.17g, 'do': [" COUNT "]", period);
    lab_run(lab, 2);
    g_assert_cmpfloat(lab_read(lab, "n.value"), ==, round(2 / period));
}

static void keys_fire_once_a_press(void)
{
    g_autoptr(Lab) lab = counting(NO_GRAVITY);
    lab_add(lab, "particle", "p", "'mass': 2");
    lab_add(lab, "rule", "jump",
            "'on': 'key_pressed', 'key': 'Up', 'when': 'n < 2', 'do': [{'push': 'p', 'y': 6}]");
    lab_add(lab, "rule", "land", "'on': 'key_released', 'key': 'Up', 'do': [" COUNT "]");
    g_assert_true(simulation_uses_key(lab_simulation(lab), "up"));
    for (int i = 1; i <= 6; i++) {
        lab_press(lab, "Up", i % 2 == 1);
        lab_run(lab, i * 0.1);
    }
    g_assert_cmpfloat(lab_read(lab, "n.value"), ==, 3);
    g_assert_cmpfloat(lab_read(lab, "p.vy"), ==, 6);
}

static void ball_clears_its_bricks(void)
{
    g_autoptr(Lab) lab = counting(NO_GRAVITY);
    lab_add_body(lab, "ball", vec2(0, 0), lab_circle(lab, 0.1, "'restitution': 1"), "'velocity': [10, 0]");
    for (int i = 0; i < 4; i++)
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2((i % 2 ? -1 : 1) * (1 + i), 0),
                     lab_box(lab, 0.2, 1, ""), "'motion': 'static'");
    lab_add(lab, "group", "bricks", "'members': ['b0', 'b1', 'b2', 'b3']");
    lab_add(lab, "rule", "hit",
            "'on': 'contact_began', 'of': 'bricks', 'do': [{'set': 'n', 'to': 'n + "
            "abs(this.x)*other.speed'}, {'remove': 'this'}]");
    lab_add(lab, "rule", "won",
            "'when': 'bricks.count == 0', 'do': [{'set': 'ball.vx', 'to': 0}, {'pause': true}]");
    while (simulation_pausing_rule(lab_simulation(lab)) == NULL)
        g_assert_true(lab_step(lab, 3));
    assert_near(lab_read(lab, "n.value"), 100, 1e-6);
    g_assert_cmpfloat(lab_read(lab, "ball.speed"), ==, 0);
    g_assert_true(lab_step(lab, 3));
    g_assert_null(simulation_pausing_rule(lab_simulation(lab)));
    g_autoptr(Scene) frame = simulation_dup_frame_scene(lab_simulation(lab));
    g_assert_null(scene_find(frame, "b0"));
}

static void door_opens_and_closes(void)
{
    g_autoptr(Lab) lab = counting("");
    lab_add_floor(lab, "");
    lab_add_body(lab, "box", vec2(0, 0.5), lab_box(lab, 1, 1, ""), "%s", "");
    lab_add(lab, "rule", "open", "'when': 'time > 1.99', 'do': [{'disable': 'floor'}]");
    lab_add(lab, "rule", "close",
            "'when': 'box.y < -4', 'do': [{'enable': 'floor'}, {'set': 'box.y', 'to': 3}, {'set': 'box.vy', "
            "'to': 0}]");
    lab_run(lab, 2.5);
    assert_near(lab_read(lab, "box.y"), 0.5 - G / 8, 1e-3);
    lab_run(lab, 6);
    assert_near(lab_read(lab, "box.y"), 0.5, 1e-3);
}

static void one_break_sets_off_a_blast(void)
{
    g_autoptr(Lab) lab = counting(NO_GRAVITY);
    lab_add(lab, "particle", "bomb", "%s", "");
    lab_add(lab, "particle", "near", "'position': [1, 0]");
    lab_add(lab, "particle", "far", "'position': [0, 5]");
    lab_add(lab, "rod", "fuse", "'a': 'bomb', 'b': 'near'");
    lab_add(lab, "rule", "blast",
            "'on': 'joint_broke', 'of': 'fuse', 'do': [{'explode': 'this', 'impulse': 8, 'radius': 4}]");
    lab_add(lab, "rule", "cut", "'when': 'time > 0.1', 'do': [{'break': 'fuse'}]");
    lab_run(lab, 1);
    g_assert_cmpfloat(lab_read(lab, "blast.fired"), ==, 1);
    assert_near(lab_read(lab, "near.vx"), 6, 1e-9);
    g_assert_cmpfloat(lab_read(lab, "far.speed") + lab_read(lab, "bomb.speed"), ==, 0);
}

static void endless_rules_are_named(void)
{
    g_autoptr(Lab) lab = counting("");
    lab_add(lab, "rule", "ping", "'when': 'n == 0', 'do': [{'set': 'n', 'to': 1}]");
    lab_add(lab, "rule", "pong", "'when': 'n == 1', 'do': [{'set': 'n', 'to': 0}]");
    const char *message = lab_run_to_fault(lab, 1);
    g_assert_true(strstr(message, "ping") != NULL && strstr(message, "pong") != NULL &&
                  strstr(message, "for ever") != NULL);
}

static void bad_actions_are_found_before_they_fire(void)
{
    static const char *const actions[] = {
        "{'set': 'm.value', 'to': 1}", "{'set': 'n.value', 'to': 'other.x'}", "{'emit': 'n'}",
        "{'set': 'world.rate', 'to': 1}", "{'set': 'twice.value', 'to': 1}"};
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        g_autoptr(Lab) lab = counting("");
        lab_add(lab, "variable", "twice", "'formulas': {'value': '2*n'}");
        lab_add(lab, "rule", "r", "'when': 'n > 1', 'do': [%s]", actions[i]);
        g_assert_true(g_str_has_prefix(lab_run_to_fault(lab, 0), "r.do.0: "));
    }
}

static void removed_party_keeps_its_values(void)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "goal", vec2(1, 0), lab_box(lab, 1, 1, "'sensor': true"), "'motion': 'static'");
    lab_add(lab, "particle", "ball", "'velocity': [3, 0], 'mass': 2");
    lab_add(lab, "emitter", "tap", "'template': 'ball', 'rate': 4, 'count': 3");
    lab_add(lab, "variable", "caught", "%s", "");
    lab_add(lab, "variable", "speeds", "%s", "");
    lab_add(lab, "rule", "first",
            "'on': 'sensor_entered', 'of': 'goal', 'do': [{'remove': 'other'}, {'set': 'caught', 'to': "
            "'caught + other.mass'}]");
    lab_add(lab, "rule", "second",
            "'on': 'sensor_entered', 'of': 'goal', 'when': 'other.x > 0', 'do': [{'set': 'speeds', 'to': "
            "'speeds + other.vx'}]");
    lab_run(lab, 1);
    assert_near(lab_read(lab, "tap.count"), 0, 1e-9);
    assert_near(lab_read(lab, "caught.value"), 6, 1e-9);
    assert_near(lab_read(lab, "speeds.value"), 9, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rules/formula", formula_fires_as_it_becomes_true);
    lab_add_sweep("/rules/timer", timers_tick_at_any_period, 10);
    g_test_add_func("/rules/keys", keys_fire_once_a_press);
    g_test_add_func("/rules/bricks", ball_clears_its_bricks);
    g_test_add_func("/rules/door", door_opens_and_closes);
    g_test_add_func("/rules/break-and-blast", one_break_sets_off_a_blast);
    g_test_add_func("/rules/endless", endless_rules_are_named);
    g_test_add_func("/rules/bad-actions", bad_actions_are_found_before_they_fire);
    g_test_add_func("/rules/removed-party", removed_party_keeps_its_values);
    return g_test_run();
}
