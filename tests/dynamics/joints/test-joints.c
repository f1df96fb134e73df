/* Joints, links and particles against their closed forms. */
#include "lab.h"

/* The mean time between upward crossings of a level, with the energy checked on the way. */
static double period_of(Lab *lab, const char *name, double level, double seconds, double energy_tolerance)
{
    double energy = lab_read(lab, "world.energy");
    double first = NAN;
    double last = NAN;
    int crossings = 0;
    for (double before = lab_read(lab, name) - level; lab_step(lab, seconds);) {
        double now = lab_read(lab, name) - level;
        if (before < 0 && now >= 0) {
            last = simulation_time(lab_simulation(lab)) - now / (now - before) / 60;
            first = crossings++ == 0 ? last : first;
        }
        before = now;
        assert_near(lab_read(lab, "world.energy"), energy, energy_tolerance);
    }
    return (last - first) / (crossings - 1);
}

static void pendulum(GRand *random)
{
    double length = between(random, 0.3, 3);
    double swing = between(random, 0.1, 2.8);
    double radius = between(random, 0.01, 0.2);
    Vec2 start = {length * sin(swing), -length * cos(swing)};
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    lab_add_body(lab, "b", start, lab_circle(lab, radius, ""), "'mass': 1");
    lab_add(lab, "hinge", "j", "'b': 'b', 'anchor_b': [%.17g, %.17g]", -start.x, -start.y);

    Vec2 means = {1, cos(swing / 2)};
    for (int i = 0; i < 8; i++)
        means = vec2((means.x + means.y) / 2, sqrt(means.x * means.y));
    double period = 2 * G_PI * sqrt((length * length + radius * radius / 2) / (G * length)) / means.x;
    assert_within_share(period_of(lab, "b.x", 0, 3 * period, 0.001 * G * length * (1 - cos(swing))), period,
                        5e-4);
}

static void double_pendulum(GRand *random)
{
    double first = between(random, 0.5, 1.2);
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    lab_add(lab, "particle", "p", "'position': [%g, 0], 'collides': false", first);
    lab_add(lab, "particle", "q", "'position': [%g, %g], 'mass': %g", first, between(random, 0.5, 1),
            between(random, 0.3, 3));
    lab_add(lab, "rod", "j", "'b': 'p'");
    lab_add(lab, "link", "k", "'a': 'p', 'b': 'q'");
    g_assert_cmpfloat(period_of(lab, "p.x", 0, 15, 0.005 * G * (1 + lab_read(lab, "q.mass"))), >, 0);
}

static void spring(GRand *random)
{
    double constant = between(random, 10, 400);
    double mass = between(random, 0.5, 2);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "b", vec2(2.4, 0), lab_circle(lab, 0.1, ""), "'mass': %.17g", mass);
    lab_add(lab, "spring", "s", "'b': 'b', 'length': 2, 'constant': %.17g", constant);
    assert_within_share(period_of(lab, "b.x", 2, 10, 0.002 * constant * 0.08),
                        2 * G_PI * sqrt(mass / constant), 0.001);
}

static void spring_swings_on_when_fast(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': 'fast'");
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.1, ""), "'mass': 1, 'velocity': [3, 0]");
    bool wheel = g_rand_boolean(random);
    lab_add(lab, wheel ? "wheel" : "spring", "s", "'b': 'b', 'constant': %g, 'damping': 0, %s",
            between(random, 10, 200), wheel ? "'axis': [1, 0]" : "'anchor_a': [-2, 0]");
    double energy = lab_read(lab, "world.energy");
    lab_run(lab, 10);
    assert_within_share(lab_read(lab, "world.energy"), energy, 0.04);
}

/* A square of particles, each with up to eight undamped links. `shake` is the most that one's velocity is
 * off. */
static void add_jelly(Lab *lab, GRand *random, int side, double stiffness, Vec2 velocity, double shake)
{
    Rotation tilt = rotation_from_angle(between(random, 0, 1));
    for (int i = 0; i < side * side; i++) {
        int row = i / side, column = i % side;
        Vec2 place = rotation_apply(tilt, vec2(0.5 * column, 0.5 * row));
        lab_add(lab, "particle", lab_text(lab, "p%d", i), "'position': [%g, %g], 'velocity': [%g, %g]",
                place.x, place.y + 0.3, velocity.x + shake * between(random, -1, 1),
                velocity.y + shake * between(random, -1, 1));
        const int neighbours[] = {column > 0 ? i - 1 : -1, i - side, column > 0 ? i - side - 1 : -1,
                                  column + 1 < side ? i - side + 1 : -1};
        for (int n = 0; n < 4; n++)
            if (neighbours[n] >= 0)
                lab_add(lab, "link", lab_text(lab, "l%d-%d", i, n),
                        "'a': 'p%d', 'b': 'p%d', 'stiffness': %g, 'damping_ratio': 0", neighbours[n], i,
                        stiffness);
    }
}

static void assert_no_gain(Lab *lab, double until, double share)
{
    double energy = lab_read(lab, "world.energy");
    while (lab_step(lab, until))
        g_assert_cmpfloat(lab_read(lab, "world.energy"), <, (1 + share) * energy);
}

static void shaken_jelly_stays_calm(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': 'fast'");
    add_jelly(lab, random, 18, pow(10, between(random, -2, 0)), vec2(0, 0), 2);
    assert_no_gain(lab, 2, 0.1);
}

static void thrown_jelly_stays_calm(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_floor(lab, lab_text(lab, "'restitution': %g", between(random, 0, 0.8)));
    int side = g_rand_int_range(random, 2, 5);
    double stiffness = 1 - pow(10, between(random, -1.5, 0));
    add_jelly(lab, random, side, stiffness, vec2(1, between(random, -15, -3)), 0);
    assert_no_gain(lab, 0.7, 0.05);
}

/* A light ball on a stiff spring bounces, and stretches the spring for the rest of the step. */
static void sprung_bounce_makes_no_energy(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_floor(lab, SLICK);
    double height = between(random, 0.3, 0.4);
    lab_add_body(lab, "light", vec2(0, height), lab_circle(lab, 0.1, "'restitution': 1"),
                 "'mass': 0.02, 'velocity': [0, -5]");
    lab_add_body(lab, "heavy", vec2(0, height + 2), lab_circle(lab, 0.1, ""),
                 "'mass': 0.2, 'velocity': [0, -5]");
    lab_add(lab, "spring", "s", "'a': 'light', 'b': 'heavy', 'constant': %g", between(random, 100, 2000));
    assert_no_gain(lab, 0.3, 0.1);
}

/* Across the spring, which has nothing to do with the bounce. */
static void stiffly_sprung_body_bounces(GRand *random)
{
    double restitution = between(random, 0.3, 1);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_floor(lab, lab_text(lab, SLICK ", 'restitution': %g", restitution));
    double height = between(random, 0.3, 0.4);
    for (int i = 0; i < 2; i++)
        lab_add(lab, "particle", lab_text(lab, "p%d", i), "'position': [%d, %g], 'velocity': [0, -4]", i,
                height);
    lab_add(lab, "link", "l", "'a': 'p0', 'b': 'p1', 'stiffness': 0.99");
    lab_run(lab, 0.3);
    assert_within_share(lab_velocity(lab, "p0").y, 4 * restitution, 0.02);
}

/* Each spoke's correction mostly turns the hub. */
static void hub_spins_calmly(GRand *random)
{
    static const char *const kinds[] = {"hinge", "weld", "rod"};
    const char *kind = kinds[g_rand_int_range(random, 0, G_N_ELEMENTS(kinds))];
    int spokes = g_rand_int_range(random, 4, 30);
    double mass = pow(10, between(random, -1.5, 1));
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': 'fast'");
    lab_add_body(lab, "hub", vec2(0, 0), lab_circle(lab, 0.5, ""), "'mass': 1, 'angular_velocity': 3");
    for (int i = 0; i < spokes; i++) {
        Vec2 out = {cos(2 * G_PI * i / spokes), sin(2 * G_PI * i / spokes)};
        Vec2 anchor = g_str_equal(kind, "rod") ? vec2_scale(vec2_left(out), 0.5) : out;
        lab_add_body(lab, lab_text(lab, "b%d", i), out, lab_box(lab, 0.2, 0.3, "'mask': 0"),
                     "'mass': %g, 'velocity': [%g, %g]", mass, -3 * out.y, 3 * out.x);
        lab_add(lab, kind, lab_text(lab, "j%d", i), "'a': 'hub', 'b': 'b%d', 'anchor_a': [%g, %g]", i,
                anchor.x, anchor.y);
    }
    assert_no_gain(lab, 2, 0.02);
}

/* A tyre of light hinged treads, sprung on a hub, has more bodies than a blow reaches at once. */
static void spinning_tyre_lands(GRand *random)
{
    const int treads = 18;
    double spin = between(random, -20, -10), turn = between(random, 0, 1), half = 1.2 * tan(G_PI / treads);
    Vec2 velocity = {between(random, 0, 4), between(random, -6, -3)};
    g_autoptr(Lab) lab = lab_new("'quality': 'fast'");
    lab_add_floor(lab, "'kinetic_friction': 0.8");
    lab_add_body(lab, "hub", vec2(0, 1.5), lab_circle(lab, 0.5, "'density': 4"),
                 "'velocity': [%g, %g], 'angular_velocity': %g", velocity.x, velocity.y, spin);
    for (int i = 0; i < treads; i++) {
        double angle = turn + 2 * G_PI * i / treads;
        Vec2 out = {cos(angle), sin(angle)};
        Vec2 own = vec2_add_scaled(velocity, vec2_left(out), 1.2 * spin);
        lab_add_body(lab, lab_text(lab, "t%d", i), vec2(1.2 * out.x, 1.5 + 1.2 * out.y),
                     lab_box(lab, 0.06, 1.8 * half, "'density': 3.5, 'kinetic_friction': 2"),
                     "'angle': %g, 'velocity': [%g, %g], 'angular_velocity': %g", angle, own.x, own.y, spin);
        lab_add(lab, "hinge", lab_text(lab, "h%d", i),
                "'a': 't%d', 'b': 't%d', 'anchor_a': [0, %g], 'anchor_b': [0, %g]", i, (i + 1) % treads, half,
                -half);
        lab_add(
            lab, "wheel", lab_text(lab, "w%d", i),
            "'a': 'hub', 'b': 't%d', 'anchor_a': [%g, %g], 'axis': [%g, %g], 'constant': 1800, 'damping': 16",
            i, 1.2 * out.x, 1.2 * out.y, out.x, out.y);
    }
    assert_no_gain(lab, 1, 0.1);
}

static void loaded_chain(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    for (int i = 0; i <= 30; i++) {
        lab_add_body(lab, lab_text(lab, "l%d", i), vec2(0, -(i + 0.5) / 4),
                     i < 30 ? lab_box(lab, 0.04, 0.25, "") : lab_circle(lab, 0.125, ""),
                     "'mass': %d, 'velocity': [%g, 0]", i < 30 ? 1 : 1000,
                     i < 30 ? 0 : between(random, 1, 5));
        lab_add(lab, "hinge", lab_text(lab, "j%d", i), "'b': 'l%d', 'anchor_b': [0, 0.125]%s", i,
                i > 0 ? lab_text(lab, ", 'a': 'l%d', 'anchor_a': [0, -0.125]", i - 1) : "");
    }
    while (lab_step(lab, 1.5))
        assert_within_share(vec2_length(lab_position(lab, "l30")), 30.5 / 4, 0.01);
}

static void rope_of_particles(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    for (int i = 1; i <= 20; i++) {
        lab_add(lab, "particle", lab_text(lab, "p%d", i), "'position': [0, %g], 'mass': %g", -0.25 * i,
                i < 20 ? 0.05 : 50);
        lab_add(lab, "link", lab_text(lab, "l%d", i), "'b': 'p%d'%s", i,
                i > 1 ? lab_text(lab, ", 'a': 'p%d'", i - 1) : "");
    }
    lab_run(lab, 2);
    assert_within_share(lab_read(lab, "p20.y"), -5, 1e-4);
    assert_within_share(lab_read(lab, "l1.force"), 50.95 * G, 1e-3);
}

static void crate_on_a_bridge(GRand *random)
{
    double sag = g_rand_boolean(random) ? 0 : between(random, 0.1, 0.6);
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    for (int i = 0; i < 20; i++) {
        lab_add(lab, "particle", lab_text(lab, "p%d", i),
                "'position': [%g, %g], 'linear_damping': 0.5, 'pinned': %s", 0.4 * (i - 9.5),
                -sag * sin(G_PI * i / 19), i % 19 == 0 ? "true" : "false");
        if (i > 0)
            lab_add(lab, "link", lab_text(lab, "l%d", i), "'a': 'p%d', 'b': 'p%d', 'solid': true", i - 1, i);
    }
    double side = g_rand_boolean(random) ? 0.2 : 0.8;
    lab_add_body(lab, "crate", vec2(between(random, -0.3, 0.3), 1), lab_box(lab, side, side, ""),
                 "'mass': 10");
    lab_run(lab, 30);
    g_assert_cmpfloat(lab_read(lab, "crate.y"), >, lab_read(lab, "p9.y"));
    g_assert_cmpfloat(lab_read(lab, "crate.speed"), <, 0.1);
}

/* No pose satisfies these hinges, and the tension that would take is endless. */
static void bridge_too_short_for_its_span(GRand *random)
{
    double span = 2 + between(random, 0, 0.02);
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    for (int i = 0; i < 12; i++) {
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(span * (i + 0.5), 0), lab_box(lab, 2, 0.25, ""),
                     "'mass': 0.5");
        lab_add(lab, "hinge", lab_text(lab, "j%d", i), "'b': 'b%d', 'anchor_b': [-1, 0]%s", i,
                i > 0 ? lab_text(lab, ", 'a': 'b%d', 'anchor_a': [1, 0]", i - 1) : "");
    }
    lab_add(lab, "hinge", "end", "'b': 'b11', 'anchor_b': [1, 0], 'anchor_a': [%.17g, 0]", 12 * span);
    while (lab_step(lab, 1))
        g_assert_cmpfloat(lab_read(lab, "world.kinetic_energy"), <, 20);
}

static void rope_parts_in_two(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    for (int i = 1; i <= 6; i++) {
        lab_add(lab, "particle", lab_text(lab, "p%d", i), "'position': [0, %d], 'mass': %d", -i,
                i < 6 ? 1 : 10);
        lab_add(lab, "link", lab_text(lab, "l%d", i), "'b': 'p%d', 'breaking_force': 90%s", i,
                i > 1 ? lab_text(lab, ", 'a': 'p%d'", i - 1) : "");
    }
    int breaks = 0;
    while (lab_step(lab, 1))
        breaks += lab_count_events(lab, EVENT_JOINT_BROKE);
    g_assert_cmpint(breaks, ==, 1);
}

static void link_sag(GRand *random)
{
    double k = between(random, 0.02, 0.5);
    g_autoptr(Lab) lab = lab_new("'rate': %d, 'quality': '%s', 'sleep': false",
                                 g_rand_int_range(random, 30, 240), any_quality(random));
    lab_add(lab, "particle", "p", "'position': [0, -1], 'mass': %g", between(random, 0.1, 30));
    lab_add(lab, "link", "l", "'b': 'p', 'stiffness': %.17g", k);
    lab_run(lab, 4);
    assert_within_share(-1 - lab_read(lab, "p.y"), G * 0.015 * 0.015 * (1 - k) / k, 0.005);
}

static void link_to_a_body_keeps_momentum(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_box(lab, 1, 0.5, ""), "'mass': 3");
    lab_add(lab, "particle", "p", "'position': [1.5, 0], 'velocity': [1, 3]");
    lab_add(lab, "link", "l", "'a': 'b', 'anchor_a': [0.5, 0.25], 'b': 'p', 'stiffness': %g",
            fmin(between(random, 0.2, 1.5), 1));
    lab_run(lab, 3);
    assert_near(lab_read(lab, "world.px"), 1, 1e-3);
    assert_near(lab_read(lab, "world.py"), 3, 1e-3);
    assert_within_share(lab_read(lab, "world.angular_momentum"), 4.5, 0.01);
}

static void motor_and_limits(GRand *random)
{
    bool slider = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 1, ""), "'mass': 2, 'inertia': 2");
    lab_add(lab, slider ? "slider" : "hinge", "j",
            "'b': 'b', 'motor_speed': 1, 'motor_max': 4, 'limits': [-1, 1.5]");
    lab_run(lab, 0.25);
    assert_near(lab_read(lab, slider ? "b.vx" : "b.angular_velocity"), 0.5, 1e-3);
    lab_run(lab, 1);
    assert_near(lab_read(lab, slider ? "b.vx" : "b.angular_velocity"), 1, 1e-3);
    lab_run(lab, 3);
    assert_near(lab_read(lab, slider ? "b.x" : "b.angle"), 1.5, 1e-3);
}

static void wheel_and_drive(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.5, ""), "'mass': 2");
    lab_add(lab, "wheel", "j", "'b': 'b', 'damping': 20");
    lab_add(lab, "drive", "go", "'key': 'a', 'targets': ['j'], 'motor_speed': -7");
    lab_run(lab, 4);
    assert_near(lab_read(lab, "b.y"), -2 * G / 100, 1e-3);
    lab_press(lab, "A", true);
    lab_run(lab, 5);
    assert_near(lab_read(lab, "b.angular_velocity"), -7, 1e-3);
}

static void weld_holds_and_breaks(GRand *random)
{
    bool strong = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(1, 0), lab_box(lab, 2, 0.2, ""), "'mass': 2");
    /* On a lever of 1 m, the force and the torque are the same number. */
    lab_add(lab, "weld", "j", "'b': 'b', 'anchor_b': [-1, 0], '%s': %d",
            g_rand_boolean(random) ? "breaking_force" : "breaking_torque", strong ? 30 : 15);
    int breaks = 0;
    while (lab_step(lab, 1))
        breaks += lab_count_events(lab, EVENT_JOINT_BROKE);
    g_assert_cmpint(breaks, ==, !strong);
    assert_near(lab_read(lab, "j.force"), strong ? 2 * G : 0, 0.01);
    assert_near(lab_read(lab, "b.y"), strong ? 0 : -G / 2, strong ? 0.002 : 0.2);
}

static void rope_goes_taut(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add(lab, "particle", "p", "'position': [0, -0.5]");
    lab_add(lab, "rope", "r", "'b': 'p', 'length': 2");
    lab_run(lab, 0.5);
    assert_near(lab_read(lab, "p.vy"), -G / 2, 1e-4);
    lab_run(lab, 2);
    assert_near(lab_read(lab, "p.y"), -2, 1e-3);
    assert_near(lab_read(lab, "r.fy"), G, 0.01);
}

static void atwood_machine(GRand *random)
{
    double mass = between(random, 1.2, 4);
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "a", vec2(-1, -5), lab_circle(lab, 0.2, ""), "'mass': 1");
    lab_add_body(lab, "b", vec2(1, -5), lab_circle(lab, 0.2, ""), "'mass': %.17g", mass);
    lab_add(lab, "pulley", "j", "'a': 'a', 'b': 'b', 'ground_a': [-1, 0], 'ground_b': [1, 0]");
    lab_run(lab, 1);
    assert_within_share(lab_read(lab, "a.vy"), G * (mass - 1) / (mass + 1), 1e-3);
    assert_within_share(lab_read(lab, "j.force"), 2 * G * mass / (mass + 1), 1e-3);
}

static void rack_and_pinion(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "pinion", vec2(0, 0), lab_circle(lab, 0.5, ""), "'mass': 1");
    lab_add_body(lab, "rack", vec2(0, -2), lab_box(lab, 4, 0.2, ""), "'mass': 1");
    lab_add(lab, "hinge", "axle", "'b': 'pinion', 'motor_speed': 2, 'motor_max': 100");
    lab_add(lab, "slider", "rail", "'b': 'rack', 'anchor_a': [0, -2]");
    lab_add(lab, "gear", "teeth",
            "'a': 'pinion', 'b': 'rack', 'joint_a': 'axle', 'joint_b': 'rail', 'ratio': -2");
    lab_run(lab, 1);
    assert_near(lab_read(lab, "rack.vx"), 1, 1e-3);
    assert_near(lab_read(lab, "rack.x"), lab_read(lab, "pinion.angle") / 2, 1e-3);
}

static void friction_joint_brakes_evenly(GRand *random)
{
    double turn = between(random, 0, 2 * G_PI);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.5, ""), "'mass': 2, 'velocity': [%.17g, %.17g]",
                 3 * cos(turn), 3 * sin(turn));
    lab_add(lab, "friction", "j", "'b': 'b', 'max_force': 4");
    lab_run(lab, 2);
    assert_near(vec2_distance(lab_position(lab, "b"), vec2(2.25 * cos(turn), 2.25 * sin(turn))), 0, 0.02);
}

static void servo_arrives(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_box(lab, 1, 1, ""), "'mass': 1");
    lab_add(lab, "servo", "j",
            "'b': 'b', 'anchor_a': [1, 2], 'reference_angle': 1, 'max_force': 500, 'max_torque': 500");
    lab_run(lab, 3);
    assert_near(vec2_distance(lab_position(lab, "b"), vec2(1, 2)), 0, 0.01);
    assert_near(lab_read(lab, "b.angle"), 1, 0.01);
}

static void grab_carries_and_throws(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_box(lab, 1, 1, ""), "'mass': %g", between(random, 0.01, 500));
    simulation_apply(lab_simulation(lab), &(Input){INPUT_GRAB, "b", {0, 0}});
    while (lab_step(lab, 1))
        simulation_apply(lab_simulation(lab),
                         &(Input){INPUT_MOVE_GRAB, .point = {4 * simulation_time(lab_simulation(lab)), 0}});
    simulation_apply(lab_simulation(lab), &(Input){INPUT_RELEASE_GRAB});
    lab_run(lab, 2);
    assert_within_share(lab_read(lab, "b.vx"), 4, 0.3);
}

static void friction_keeps_angular_momentum(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "a", vec2(0, 0), lab_box(lab, 1, 1, ""), "'mass': 2, 'angular_velocity': 3");
    lab_add_body(lab, "b", vec2(between(random, 1, 3), 0), lab_box(lab, 1, 0.5, ""),
                 "'mass': 1, 'velocity': [0, %g]", between(random, 1, 3));
    lab_add(lab, g_rand_boolean(random) ? "friction" : "servo", "j",
            "'a': 'a', 'b': 'b', 'max_force': 1, 'max_torque': 0.2");
    double start = lab_read(lab, "world.angular_momentum");
    lab_run(lab, 3);
    assert_within_share(lab_read(lab, "world.angular_momentum"), start, 2e-3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/joints/pendulum", pendulum, 4);
    lab_add_sweep("/joints/double-pendulum", double_pendulum, 2);
    lab_add_sweep("/joints/spring", spring, 3);
    lab_add_sweep("/joints/loaded-chain", loaded_chain, 1);
    lab_add_sweep("/joints/rope-of-particles", rope_of_particles, 1);
    lab_add_sweep("/joints/crate-on-a-bridge", crate_on_a_bridge, 2);
    lab_add_sweep("/joints/bridge-too-short", bridge_too_short_for_its_span, 3);
    lab_add_sweep("/joints/rope-parts-in-two", rope_parts_in_two, 4);
    lab_add_sweep("/joints/link-sag", link_sag, 8);
    lab_add_sweep("/joints/link-keeps-momentum", link_to_a_body_keeps_momentum, 6);
    lab_add_sweep("/joints/motor-and-limits", motor_and_limits, 8);
    lab_add_sweep("/joints/wheel-and-drive", wheel_and_drive, 4);
    lab_add_sweep("/joints/weld", weld_holds_and_breaks, 16);
    lab_add_sweep("/joints/rope", rope_goes_taut, 4);
    lab_add_sweep("/joints/pulley", atwood_machine, 4);
    lab_add_sweep("/joints/gear", rack_and_pinion, 4);
    lab_add_sweep("/joints/friction", friction_joint_brakes_evenly, 6);
    lab_add_sweep("/joints/servo", servo_arrives, 4);
    lab_add_sweep("/joints/grab", grab_carries_and_throws, 4);
    lab_add_sweep("/joints/spring-swings-on-when-fast", spring_swings_on_when_fast, 6);
    lab_add_sweep("/joints/shaken-jelly-stays-calm", shaken_jelly_stays_calm, 4);
    lab_add_sweep("/joints/thrown-jelly-stays-calm", thrown_jelly_stays_calm, 20);
    lab_add_sweep("/joints/sprung-bounce-makes-no-energy", sprung_bounce_makes_no_energy, 20);
    lab_add_sweep("/joints/stiffly-sprung-body-bounces", stiffly_sprung_body_bounces, 10);
    lab_add_sweep("/joints/hub-spins-calmly", hub_spins_calmly, 12);
    lab_add_sweep("/joints/spinning-tyre-lands", spinning_tyre_lands, 8);
    lab_add_sweep("/joints/friction-keeps-angular-momentum", friction_keeps_angular_momentum, 6);
    return g_test_run();
}
