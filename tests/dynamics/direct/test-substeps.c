/* Motion that is quicker than a step, or that follows a curve. */
#include "lab.h"

static Lab *oscillator(double rate)
{
    Lab *lab = lab_new(NO_GRAVITY);
    lab_add(lab, "particle", "p", "'position': [1.1, 0], 'mass': 1");
    lab_add(lab, "spring", "s", "'b': 'p', 'length': 1, 'constant': %.17g", rate * rate);
    return lab;
}

static void stiff_spring_follows_its_cosine(GRand *random)
{
    double rate = 2 * G_PI * pow(10, between(random, 0, 2));
    g_autoptr(Lab) lab = oscillator(rate);
    while (lab_step(lab, 1)) {
        assert_near(lab_read(lab, "p.x"), 1 + 0.1 * cos(rate * simulation_time(lab_simulation(lab))), 5e-4);
        g_assert_true(lab_is_exact(lab));
    }
}

static void too_stiff_a_spring_is_reported(void)
{
    g_autoptr(Lab) lab = oscillator(1e5);
    double energy = lab_read(lab, "world.energy");
    lab_step(lab, 1);
    g_assert_cmpint(world_body_accuracy(lab_world(lab), 0).shortfall, ==, SHORTFALL_TOO_QUICK);
    g_assert_cmpfloat(lab_read(lab, "world.energy"), <, 1.001 * energy);
}

/* Round a fixed attractor, or as twin stars whose distance follows the same ellipse. */
static void comet_returns(GRand *random)
{
    const double period = 3;
    double eccentricity = between(random, 0.9, 0.98);
    double pull = pow(2 * G_PI / period, 2);
    double farthest = 1 + eccentricity;
    double speed = sqrt(pull * (1 - eccentricity) / farthest);
    bool twins = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'gravitation': %s, 'gravitational_constant': %.17g",
                                 twins ? "true" : "false", pull / 2);
    for (int i = 0; i <= twins; i++) {
        double share = twins ? 0.5 - i : 1;
        lab_add(lab, "particle", i == 0 ? "p" : "q",
                "'position': [%.17g, 0], 'velocity': [0, %.17g], 'radius': 0.001", share * farthest,
                share * speed);
    }
    if (!twins)
        lab_add(lab, "area", "sun",
                "'kind': 'attractor', 'falloff': 'inverse_square', 'strength': %.17g, 'shape': {%s}", pull,
                lab_circle(lab, 10, ""));
    Vec2 start = lab_position(lab, "p");
    lab_run(lab, 3 * period);
    g_assert_cmpfloat(vec2_distance(lab_position(lab, "p"), start), <, 0.003 * start.x);
}

static void hinged_bar_keeps_its_spin(GRand *random)
{
    double spin = between(random, 30, 600);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "bar", vec2(0.5, 0), lab_box(lab, 1, 0.1, ""),
                 "'velocity': [0, %.17g], 'angular_velocity': %.17g", spin / 2, spin);
    lab_add(lab, "hinge", "h", "'b': 'bar', 'anchor_b': [-0.5, 0]");
    lab_run(lab, 1);
    assert_within_share(lab_read(lab, "bar.angular_velocity"), spin, 0.002);
}

static void weighted_wheel_keeps_its_energy(GRand *random)
{
    const char *rough = "'kinetic_friction': 2";
    g_autoptr(Lab) lab = lab_new("'sleep': false");
    lab_add_floor(lab, rough);
    lab_add(
        lab, "body", "wheel", "'position': [0, 0.5], 'shapes': [{%s}, {%s}]", lab_circle(lab, 0.5, rough),
        lab_circle(lab, 0.1, lab_text(lab, "'offset': [%g, 0], 'density': 40", between(random, 0.1, 0.35))));
    double energy = lab_read(lab, "world.energy");
    while (lab_step(lab, 10))
        assert_within_share(lab_read(lab, "world.energy"), energy, 1e-3);
}

/* Each corner of a regular polygon takes the part of the speed that is across the next side. */
static void loop_takes_only_its_corners(GRand *random)
{
    int sides = 4 * g_rand_int_range(random, 50, 800);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    g_autoptr(GString) points = g_string_new(NULL);
    double turn = 2 * G_PI / sides;
    double radius = 2 / cos(turn / 2);
    for (int i = 0; i < sides; i++)
        g_string_append_printf(points, "%s[%.17g, %.17g]", i > 0 ? ", " : "", radius * cos(turn * (i + 0.5)),
                               radius * sin(turn * (i + 0.5)));
    lab_add_body(lab, "loop", vec2(0, 0),
                 lab_text(lab, "'type': 'surface', 'closed': true, 'points': [%s], " SLICK, points->str),
                 "'motion': 'static'");
    lab_add_body(lab, "ball", vec2(0, -1.9), lab_circle(lab, 0.1, SLICK), "'velocity': [10, 0]");
    lab_run(lab, 0.5);
    Vec2 at = lab_position(lab, "ball");
    double corners = atan2(at.x, -at.y) / turn;
    assert_within_share(lab_read(lab, "ball.speed"), 10 * pow(cos(turn), corners), 0.003);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/substeps/stiff-spring", stiff_spring_follows_its_cosine, 5);
    g_test_add_func("/substeps/too-stiff-a-spring", too_stiff_a_spring_is_reported);
    lab_add_sweep("/substeps/comet", comet_returns, 6);
    lab_add_sweep("/substeps/fast-spin", hinged_bar_keeps_its_spin, 3);
    lab_add_sweep("/substeps/weighted-wheel", weighted_wheel_keeps_its_energy, 3);
    lab_add_sweep("/substeps/loop", loop_takes_only_its_corners, 3);
    return g_test_run();
}
