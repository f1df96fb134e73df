/* What is under way stays awake, however slow it is, and what has come to rest sleeps. */
#include "lab.h"

static void slow_motor_turns(GRand *random)
{
    double speed = pow(10, between(random, -8, -2));
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "hand", vec2(0, 0), lab_circle(lab, between(random, 0.1, 2), ""), "'mass': 1");
    lab_add(lab, "hinge", "h", "'b': 'hand', 'motor_speed': %.17g, 'motor_max': 10", speed);
    lab_run(lab, 5);
    assert_within_share(lab_read(lab, "h.angle"), 5 * speed, 0.01);
}

static void weak_motor_speeds_up_a_flywheel(GRand *random)
{
    double torque = pow(10, between(random, -4, 0));
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "wheel", vec2(0, 0), lab_circle(lab, 1, ""), "'mass': 1000");
    lab_add(lab, "hinge", "h", "'b': 'wheel', 'motor_speed': 5, 'motor_max': %.17g", torque);
    lab_run(lab, 5);
    assert_within_share(lab_read(lab, "h.angle"), torque / 500 * 25 / 2, 0.01);
}

/* It passes two turning points, in space or on ice. */
static void weak_spring_swings(GRand *random)
{
    bool on_ice = g_rand_boolean(random);
    double stretch = pow(10, between(random, -2.5, -1.5));
    double period = between(random, 15, 25);
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'gravity': [0, %g]", any_quality(random), on_ice ? -G : 0);
    lab_add_floor(lab, SLICK);
    lab_add_body(lab, "b", vec2(10 + stretch, 0.5), lab_box(lab, 1, 1, SLICK), "'mass': 1000");
    lab_add(lab, "spring", "s", "'anchor_a': [0, 0.5], 'b': 'b', 'length': 10, 'constant': %.17g",
            1000 * pow(2 * G_PI / period, 2));
    lab_run(lab, 1.5 * period);
    assert_within_share(lab_read(lab, "b.x") - 10, -stretch, 0.02);
}

static void ball_rolls_down_the_least_slope(GRand *random)
{
    double pull = pow(10, between(random, -3.5, -2));
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'gravity': [%.17g, -9.81]", any_quality(random), pull);
    lab_add_floor(lab, "");
    lab_add_body(lab, "ball", vec2(0, 0.5), lab_circle(lab, 0.5, ""), "'mass': 1");
    lab_add_body(lab, "box", vec2(-3, 0.5), lab_box(lab, 1, 1, ""), "'mass': 1");
    lab_run(lab, 5);
    assert_within_share(lab_read(lab, "ball.x"), pull * 25 / 3, 0.02);
    g_assert_cmpfloat(lab_read(lab, "box.asleep"), ==, 1);
}

static void sinks_through_treacle(GRand *random)
{
    double pull = pow(10, between(random, -3, -1));
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'gravity': [0, %.17g]", any_quality(random), -pull);
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.5, ""), "'linear_damping': 20");
    lab_run(lab, 5);
    assert_within_share(lab_read(lab, "b.vy"), -pull / 20, 0.01);
}

static void what_is_held_sleeps(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_floor(lab, "");
    lab_add_body(lab, "stalled", vec2(0, 9), lab_box(lab, 2, 0.1, ""), "'mass': 1");
    lab_add(lab, "hinge", "stop",
            "'anchor_a': [0, 9], 'b': 'stalled', 'limits': [0, 0.5], 'motor_speed': 2, 'motor_max': 50");
    lab_add_body(lab, "damped", vec2(5, 9), lab_box(lab, 1, 1, ""), "'mass': 1");
    lab_add(lab, "spring", "s", "'anchor_a': [5, 12], 'b': 'damped', 'constant': 50, 'damping': 8");
    lab_add_body(lab, "thrown", vec2(-9, 2), lab_box(lab, 1, 0.5, ""), "'velocity': [%g, 0], 'angle': %g",
                 between(random, -3, 3), between(random, 0, 3));
    for (int i = 0; i < 8; i++)
        lab_add_body(lab, lab_text(lab, "tower%d", i), vec2(20 + between(random, -0.05, 0.05), i + 0.5),
                     lab_box(lab, 1, 1, ""), "'mass': 1");
    lab_run(lab, 8);
    g_assert_cmpint(world_cost(lab_world(lab)).awake_bodies, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/sleep/slow-motor-turns", slow_motor_turns, 6);
    lab_add_sweep("/sleep/weak-motor-speeds-up-a-flywheel", weak_motor_speeds_up_a_flywheel, 6);
    lab_add_sweep("/sleep/weak-spring-swings", weak_spring_swings, 6);
    lab_add_sweep("/sleep/ball-rolls-down-the-least-slope", ball_rolls_down_the_least_slope, 6);
    lab_add_sweep("/sleep/sinks-through-treacle", sinks_through_treacle, 4);
    lab_add_sweep("/sleep/what-is-held-sleeps", what_is_held_sleeps, 6);
    return g_test_run();
}
