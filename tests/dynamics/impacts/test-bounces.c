/* Flight and impacts against their closed forms. */
#include "lab.h"

#define ELASTIC "'restitution': 1, " SLICK

static void projectile(GRand *random)
{
    Vec2 velocity = {between(random, -9, 9), between(random, -4, 12)};
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.1, ""), "'velocity': [%.17g, %.17g]", velocity.x,
                 velocity.y);
    lab_run(lab, 2);
    assert_near(vec2_distance(lab_position(lab, "b"), vec2(2 * velocity.x, 2 * velocity.y - 2 * G)), 0, 1e-9);
}

/* A ball, a box landing flat and a capsule alike. */
static void bounce_heights(GRand *random)
{
    double e = between(random, 0.5, 1);
    double height = between(random, 0.5, 6);
    g_autoptr(Lab) lab = lab_new("'rate': %d", g_rand_int_range(random, 30, 200));
    const char *material = lab_text(lab, "'restitution': %.17g", e);
    const char *shapes[] = {lab_circle(lab, 0.1, material), lab_box(lab, 0.5, 0.2, material),
                            lab_text(lab, "'type': 'capsule', 'length': 0.4, 'radius': 0.1, %s", material)};
    lab_add_floor(lab, "");
    lab_add_body(lab, "b", vec2(0, height + 0.1), shapes[g_rand_int_range(random, 0, 3)], "'mass': 2");
    for (int bounces = 0; bounces < 3;) {
        g_assert_true(lab_step(lab, 20));
        bounces += lab_count_events(lab, EVENT_CONTACT_BEGAN);
        double apex = lab_position(lab, "b").y - 0.1 + vec2_length_squared(lab_velocity(lab, "b")) / (2 * G);
        assert_within_share(apex, height * pow(e, 2 * bounces), 1e-5);
    }
}

static void comes_to_rest(GRand *random)
{
    double e = between(random, 0.3, 0.9);
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_floor(lab, "");
    lab_add_body(lab, "b", vec2(0, 1.1), lab_circle(lab, 0.1, lab_text(lab, "'restitution': %g", e)),
                 "'mass': 1");
    lab_run(lab, sqrt(2 / G) * (1 + e) / (1 - e) + 1.5);
    g_assert_true(world_body_is_asleep(lab_world(lab), 1));
    assert_near(lab_read(lab, "b.y"), 0.1, 1e-3);
}

static double fold(double position, double radius, double size)
{
    double span = size - 2 * radius;
    double phase = position - radius - 2 * span * floor((position - radius) / (2 * span));
    return radius + span - fabs(phase - span);
}

/* From a crawl to many bounces a step. */
static void mirrored_path(GRand *random)
{
    double speed = pow(10, between(random, -2.5, 2.7));
    double turn = between(random, 0, 2 * G_PI);
    Vec2 velocity = {speed * cos(turn), speed * sin(turn)};
    Vec2 start = {speed < 0.1 ? 0.041 : 1.5, 1.25};
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "walls", vec2(0, 0),
                 "'type': 'surface', 'closed': true, 'points': [[0, 0], [3, 0], [3, 2.5], [0, 2.5]]",
                 "'motion': 'static'");
    lab_add_body(lab, "b", start, lab_circle(lab, 0.04, ELASTIC), "'velocity': [%.17g, %.17g]", velocity.x,
                 velocity.y);
    lab_run(lab, 4);
    assert_near(lab_read(lab, "b.x"), fold(start.x + 4 * velocity.x, 0.04, 3), 1e-4);
    assert_near(lab_read(lab, "b.y"), fold(start.y + 4 * velocity.y, 0.04, 2.5), 1e-4);
}

static void off_a_moving_wall(GRand *random)
{
    double e = between(random, 0.2, 1.8);
    double wall = between(random, 0.5, 8);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "wall", vec2(-0.5, 0), lab_box(lab, 1, 4, ""),
                 "'motion': 'kinematic', 'velocity': [%.17g, 0]", wall);
    lab_add_body(lab, "b", vec2(1.1, 0), lab_circle(lab, 0.1, lab_text(lab, "'restitution': %.17g", e)),
                 "'velocity': [-2, 0]");
    lab_run(lab, 1);
    double impact = 1 / (wall + 2);
    assert_near(lab_read(lab, "b.x"), 1.1 - 2 * impact + (wall + e * (wall + 2)) * (1 - impact), 1e-6);
}

static void cradle(GRand *random)
{
    int count = g_rand_int_range(random, 3, 12);
    int moving = g_rand_int_range(random, 1, count);
    int offset = g_rand_int_range(random, 0, count);
    double turn = between(random, 0, 2 * G_PI);
    Vec2 along = {cos(turn), sin(turn)};
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    for (int listed = 0; listed < count; listed++) {
        int i = (listed + offset) % count;
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2_scale(along, i * 0.5 - (i < moving ? 0.7 : 0)),
                     lab_circle(lab, 0.25, ELASTIC), "'velocity': [%.17g, %.17g]", 2 * along.x * (i < moving),
                     2 * along.y * (i < moving));
    }
    lab_run(lab, 1);
    for (int i = 0; i < count; i++)
        assert_near(vec2_dot(lab_velocity(lab, lab_text(lab, "b%d", i)), along), i >= count - moving ? 2 : 0,
                    1e-4);
}

static void hanging_cradle(GRand *random)
{
    double swing = between(random, 0.2, 1);
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    for (int i = 0; i < 5; i++) {
        Vec2 position = i == 0 ? vec2(-2 * sin(swing), -2 * cos(swing)) : vec2(0.4 * i, -2);
        lab_add_body(lab, lab_text(lab, "b%d", i), position, lab_circle(lab, 0.2, ELASTIC), "'mass': 1");
        lab_add(lab, "rod", lab_text(lab, "r%d", i), "'b': 'b%d', 'anchor_a': [%g, 0]", i, 0.4 * i);
    }
    double energy = lab_read(lab, "world.energy");
    while (lab_step(lab, 8)) {
        assert_near(lab_read(lab, "world.energy"), energy, 0.005 * G * 2 * (1 - cos(swing)));
        assert_near(lab_read(lab, "b2.x"), 0.8, 0.005);
    }
}

static void symmetric_break(GRand *random)
{
    const Vec2 places[] = {{-1, 0}, {1, 0.25}, {1, -0.25}};
    int offset = g_rand_int_range(random, 0, 3);
    double speed = between(random, 1, 20);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    for (int listed = 0; listed < 3; listed++) {
        int i = (listed + offset) % 3;
        lab_add_body(lab, lab_text(lab, "b%d", i), places[i], lab_circle(lab, 0.25, ELASTIC),
                     "'velocity': [%.17g, 0]", i == 0 ? speed : 0);
    }
    lab_run(lab, 2);
    assert_within_share(lab_read(lab, "b0.vx"), -speed / 5, 1e-6);
    assert_near(lab_read(lab, "b0.vy"), 0, 1e-6);
    assert_within_share(lab_read(lab, "b1.vy"), -lab_read(lab, "b2.vy"), 1e-6);
}

/* A locked centre and a hinge through it are the same thing. */
static void hit_on_a_pivoted_bar(GRand *random)
{
    double arm = between(random, 0.3, 0.9);
    double speed = between(random, 1, 30);
    double inertia = 3 * 4.01 / 12;
    bool hinged = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "bar", vec2(0, 0), lab_box(lab, 2, 0.1, SLICK), "'mass': 3, 'lock_position': %s",
                 hinged ? "false" : "true");
    if (hinged)
        lab_add(lab, "hinge", "pivot", "'b': 'bar'");
    lab_add_body(lab, "b", vec2(arm, -0.5), lab_circle(lab, 0.05, ELASTIC),
                 "'mass': 1, 'velocity': [0, %.17g]", speed);
    lab_run(lab, 0.4 / speed + 0.01);
    assert_within_share(lab_read(lab, "bar.angular_velocity"), 2 * speed * arm / (inertia + arm * arm), 1e-5);
    assert_near(lab_read(lab, "bar.y"), 0, 1e-6);
}

static void tumbling_keeps_energy(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    lab_add_floor(lab, "");
    lab_add_body(lab, "b", vec2(0, 3),
                 lab_text(lab, "'type': 'regular', 'sides': %d, 'size': [1, 0.6], " ELASTIC,
                          g_rand_int_range(random, 3, 12)),
                 "'angle': %g, 'angular_velocity': %g", between(random, 0, 3), between(random, -9, 9));
    double energy = lab_read(lab, "world.energy");
    lab_run(lab, 10);
    assert_within_share(lab_read(lab, "world.energy"), energy, 0.005);
}

static void bullet(GRand *random)
{
    bool fast = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", fast ? "fast" : "precise");
    const char *material = g_rand_boolean(random) ? "'restitution': 0.5" : "";
    const char *walls[] = {lab_box(lab, 0.02, 4, ""), "'type': 'surface', 'points': [[0, -2], [0, 2]]"};
    const char *bullets[] = {lab_circle(lab, 0.005, material), lab_box(lab, 0.03, 0.01, material)};
    lab_add_body(lab, "wall", vec2(between(random, 3, 9), 0), walls[g_rand_boolean(random)],
                 "'motion': '%s', 'mass': 1000", fast || g_rand_boolean(random) ? "static" : "dynamic");
    lab_add_body(lab, "b", vec2(0, 0), bullets[g_rand_boolean(random)],
                 "'mass': 0.01, 'velocity': [%g, %g], 'angular_velocity': %g", between(random, 100, 2000),
                 between(random, -2, 2), between(random, -50, 50));
    while (lab_step(lab, 0.2) && fabs(lab_read(lab, "b.y")) < 2)
        g_assert_cmpfloat(lab_read(lab, "b.x"), <, lab_read(lab, "wall.x"));
    g_assert_cmpfloat(lab_read(lab, "b.vx"), <, 1);
}

static void near_miss(GRand *random)
{
    double speed = between(random, 50, 500);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "post", vec2(between(random, 3, 9), -0.552), lab_box(lab, 1, 1, ""),
                 "'motion': 'static'");
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.05, ""), "'velocity': [%.17g, 0]", speed);
    lab_run(lab, 0.5);
    assert_near(vec2_distance(lab_velocity(lab, "b"), vec2(speed, 0)), 0, 1e-9);
}

/* A sweep on which a well-known GJK never ends. */
static void awkward_sweep(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "box", vec2(164.1754, -13.967552), lab_box(lab, 50, 10, ""),
                 "'motion': 'static', 'angle': %.17g", G_PI / 2);
    lab_add_body(lab, "b", vec2(158.0754, -5.287695), lab_circle(lab, 1, ELASTIC),
                 "'velocity': [%.17g, %.17g]", 60 * 1.32227, -60 * 1.3222865);
    lab_run(lab, 1 / 60.0);
    int count = 0;
    const WorldEvent *impact = world_events(lab_world(lab), &count);
    g_assert_cmpint(count, >, 0);
    assert_near(impact->normal.x, -1, 1e-9);
    assert_near((-5.287695 - impact->point.y) / 1.3222865, 0.0756, 1e-4);
}

static void lossy_particle(GRand *random)
{
    double e = between(random, 0.3, 0.9);
    Vec2 velocity = {between(random, 2, 4), between(random, 3, 9)};
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_floor(lab, SLICK);
    lab_add(lab, "particle", "p",
            "'position': [0, 1.05], 'velocity': [%.17g, %.17g], 'restitution': %.17g, "
            "'tangential_restitution': %.17g",
            velocity.x, -velocity.y, e, e);
    lab_run(lab, 0.5);
    double after = 0.5 - 1 / velocity.y;
    assert_near(lab_read(lab, "p.x"), velocity.x * (1 / velocity.y + e * after), 1e-6);
    assert_near(lab_read(lab, "p.y"), 0.05 + e * velocity.y * after, 1e-6);
}

/* Galperin's blocks: with masses 100ⁿ to 1, the impacts number the first digits of π. */
static void blocks_count_pi(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "wall", vec2(-0.5, 0), lab_box(lab, 1, 9, SLICK), "'motion': 'static'");
    lab_add_body(lab, "light", vec2(1, 0), lab_box(lab, 0.5, 0.5, ELASTIC), "'mass': 1");
    lab_add_body(lab, "heavy", vec2(2, 0), lab_box(lab, 1, 1, ELASTIC), "'mass': 10000, 'velocity': [%g, 0]",
                 between(random, -2, -1));
    int impacts = 0;
    while (lab_step(lab, 30))
        impacts += lab_count_events(lab, EVENT_CONTACT_BEGAN);
    g_assert_cmpint(impacts, ==, 314);
}

static void gas_keeps_its_energy(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "walls", vec2(0, 0),
                 "'type': 'surface', 'closed': true, 'points': [[0, 0], [7, 0], [7, 7], [0, 7]]",
                 "'motion': 'static'");
    for (int row = 0; row < 10; row++)
        for (int i = 0; i < 10; i++)
            lab_add_body(lab, lab_text(lab, "b%d_%d", row, i), vec2(0.6 * (i + 1), 0.6 * (row + 1)),
                         lab_circle(lab, 0.2, ELASTIC), "'velocity': [%g, %g]", between(random, -4, 4),
                         between(random, -4, 4));
    double energy = lab_read(lab, "world.energy");
    lab_run(lab, 2);
    assert_within_share(lab_read(lab, "world.energy"), energy, 1e-6);
}

static void crushed_ball(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    const char *walls[] = {lab_box(lab, 0.02, 4, ""), "'type': 'surface', 'points': [[0, -2], [0, 2]]"};
    lab_add_body(lab, "wall", vec2(1, 0), walls[g_rand_boolean(random)], "'motion': 'static'");
    lab_add_body(lab, "paddle", vec2(-0.5, 0), lab_box(lab, 1, 1, ""),
                 "'motion': 'kinematic', 'velocity': [%g, 0]", between(random, 0.5, 2));
    lab_add_body(lab, "b", vec2(0.5, 0), lab_circle(lab, 0.05, ELASTIC), "'mass': 1");
    while (lab_step(lab, 3)) {
        g_assert_cmpfloat(lab_read(lab, "b.x"), <, 1);
        g_assert_cmpfloat(lab_read(lab, "b.speed"), <, 200);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/bounces/projectile", projectile, 4);
    lab_add_sweep("/bounces/heights", bounce_heights, 12);
    lab_add_sweep("/bounces/comes-to-rest", comes_to_rest, 6);
    lab_add_sweep("/bounces/mirrored-path", mirrored_path, 16);
    lab_add_sweep("/bounces/off-a-moving-wall", off_a_moving_wall, 6);
    lab_add_sweep("/bounces/cradle", cradle, 10);
    lab_add_sweep("/bounces/hanging-cradle", hanging_cradle, 2);
    lab_add_sweep("/bounces/symmetric-break", symmetric_break, 6);
    lab_add_sweep("/bounces/pivoted-bar", hit_on_a_pivoted_bar, 8);
    lab_add_sweep("/bounces/tumbling-keeps-energy", tumbling_keeps_energy, 6);
    lab_add_sweep("/bounces/bullet", bullet, 40);
    lab_add_sweep("/bounces/near-miss", near_miss, 8);
    lab_add_sweep("/bounces/awkward-sweep", awkward_sweep, 1);
    lab_add_sweep("/bounces/lossy-particle", lossy_particle, 4);
    lab_add_sweep("/bounces/blocks-count-pi", blocks_count_pi, 2);
    lab_add_sweep("/bounces/gas", gas_keeps_its_energy, 2);
    lab_add_sweep("/bounces/crushed-ball", crushed_ball, 8);
    return g_test_run();
}
