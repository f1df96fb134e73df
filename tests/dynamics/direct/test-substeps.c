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

static void run_exactly(Lab *lab, double until)
{
    while (lab_step(lab, until))
        g_assert_true(lab_is_exact(lab));
}

static void narrow_area_gives_its_impulse(GRand *random)
{
    double speed = pow(10, between(random, 1, 3));
    double width = pow(10, between(random, -3, -0.5));
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(lab, "particle", "p", "'position': [%g, 0], 'radius': %g, 'charge': 1, 'velocity': [%.17g, 0]",
            between(random, -2, -1), pow(10, between(random, -5, -2)), speed);
    lab_add(lab, "area", "plates", "'kind': 'electric', 'field': [0, 400], 'shape': {%s}",
            lab_box(lab, width, 1, ""));
    run_exactly(lab, 0.3);
    assert_within_share(lab_read(lab, "p.vy"), 400 * width / speed, 0.005);
}

static void plunge_keeps_its_energy(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'gravitation': true, 'gravitational_constant': 1");
    double miss = pow(10, between(random, -1.7, -0.5));
    for (int side = -1; side <= 1; side += 2)
        lab_add(lab, "particle", side < 0 ? "a" : "b",
                "'position': [%d, %g], 'velocity': [%g, 0], 'radius': 1e-6, 'collides': false", side,
                side * miss / 2, side * -0.5);
    double energy = lab_read(lab, "world.energy");
    run_exactly(lab, 2);
    assert_within_share(lab_read(lab, "world.energy"), energy, 0.005);
}

static void quick_cyclotron_stays_within_its_means(void)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(lab, "particle", "p", "'charge': 1, 'velocity': [3000, 0]");
    lab_add(lab, "area", "field", "'kind': 'magnetic', 'field': 3000, 'shape': {%s}",
            lab_box(lab, 100, 100, ""));
    run_exactly(lab, 1.2);
    assert_near(vec2_distance(lab_position(lab, "p"), vec2(0, -1)), 1, 1e-3);
}

static void no_force_drives_through_a_wall(GRand *random)
{
    double force = pow(10, between(random, 2, 6));
    double x = between(random, -1, -0.1);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "wall", vec2(0.005, 0), lab_box(lab, 0.01, 1, ""), "'motion': 'static'");
    lab_add_body(lab, "b", vec2(x, 0), lab_circle(lab, 0.01, ""), "'mass': 0.1");
    if (g_rand_boolean(random))
        lab_add(lab, "thruster", "t", "'targets': ['b'], 'direction': [1, 0], 'force': %g", force);
    else
        lab_add(lab, "slider", "s", "'b': 'b', 'anchor_a': [%.17g, 0], 'motor_speed': 300, 'motor_max': %g",
                x, force);
    while (lab_step(lab, 0.1))
        g_assert_cmpfloat(lab_read(lab, "b.x"), <, -0.0099);
    assert_near(lab_read(lab, "b.x"), -0.01, 1e-4);
}

static void limit_beats_any_motor(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "a", vec2(0, 0), lab_box(lab, 1, 0.1, ""), "%s", "");
    lab_add_body(lab, "b", vec2(1, 0), lab_box(lab, 1, 0.1, ""), "%s", "");
    lab_add(lab, "hinge", "h",
            "'a': 'a', 'b': 'b', 'anchor_a': [0.5, 0], 'anchor_b': [-0.5, 0], 'limits': [-0.3, 0.3], "
            "'motor_speed': 200, "
            "'motor_max': %g",
            pow(10, between(random, 3, 15)));
    run_exactly(lab, 0.1);
    assert_near(lab_read(lab, "h.angle"), 0.3, 1e-3);
}

/* The table turns a whole number of times in a slice, and throws the box up at its own greatest speed. */
static void flywheel_hides_nothing(void)
{
    const double spin = 2 * G_PI * 240;
    const double arm = 30 * G / (spin * spin);
    g_autoptr(Lab) lab = lab_new("%s", "");
    lab_add_body(lab, "wheel", vec2(0, -1), lab_circle(lab, 0.1, ""),
                 "'mass': 100, 'angular_velocity': %.17g", spin);
    lab_add(lab, "hinge", "axle", "'b': 'wheel', 'anchor_a': [0, -1]");
    lab_add_body(lab, "table", vec2(0, 0), lab_box(lab, 1, 0.1, ""), "'mass': 1");
    lab_add(lab, "slider", "guide", "'b': 'table', 'axis': [0, 1]");
    lab_add(lab, "rod", "crank", "'a': 'wheel', 'anchor_a': [0, %.17g], 'b': 'table'", -arm);
    lab_add_body(lab, "box", vec2(0, 0.1), lab_box(lab, 0.1, 0.1, ""), "'mass': 0.1");
    run_exactly(lab, 1.0 / 60);
    double flight = 1.0 / 60 - G_PI_2 / spin;
    assert_within_share(lab_read(lab, "box.y") - 0.1, arm + arm * spin * flight - G * flight * flight / 2,
                        0.02);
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
    lab_add_sweep("/substeps/narrow-area", narrow_area_gives_its_impulse, 30);
    lab_add_sweep("/substeps/plunge", plunge_keeps_its_energy, 6);
    g_test_add_func("/substeps/quick-cyclotron", quick_cyclotron_stays_within_its_means);
    lab_add_sweep("/substeps/driven-at-a-wall", no_force_drives_through_a_wall, 20);
    lab_add_sweep("/substeps/any-motor", limit_beats_any_motor, 8);
    g_test_add_func("/substeps/flywheel", flywheel_hides_nothing);
    return g_test_run();
}
