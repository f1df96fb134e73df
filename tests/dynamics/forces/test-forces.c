/* Areas, damping, mutual forces, gas and controls against their closed forms. */
#include "lab.h"

#include "scene/path.h"

#define EVERYWHERE "'shape': {'type': 'circle', 'radius': 500}"

static void push_is_shared_by_area(GRand *random)
{
    double speed = between(random, 1.5, 4);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(lab, "area", "a",
            "'kind': 'push', 'position': [3, 0], 'angle': %.17g, 'shape': {'type': 'box', 'size': [90, 4]}, "
            "'acceleration': [3, 0], 'energy': 0.5",
            G_PI / 2);
    lab_add_body(lab, "b", vec2(0, -20),
                 g_rand_boolean(random) ? lab_box(lab, 0.8, 0.4, "") : lab_circle(lab, 0.4, ""),
                 "'velocity': [%.17g, 0]", speed);
    lab_run(lab, 4);
    assert_within_share(lab_read(lab, "b.vy"), 1.5 * 4 / speed, 1e-3);
}

static void linear_falloff(GRand *random)
{
    double x = between(random, 0.1, 1.8);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(
        lab, "area", "a",
        "'kind': 'vortex', 'strength': 3, 'falloff': 'linear', 'shape': {'type': 'box', 'size': [4, 10]}");
    lab_add(lab, "particle", "p", "'position': [%.17g, 0]", x);
    lab_run(lab, 1 / 60.0);
    assert_within_share(60 * lab_read(lab, "p.vy"), 3 * (1 - x / 2), 1e-3);
}

static void elliptic_orbit(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    double speed = between(random, 2, 3.5);
    lab_add(lab, "area", "a",
            "'kind': 'attractor', 'strength': 27, 'falloff': 'inverse_square', " EVERYWHERE);
    lab_add(lab, "particle", "p", "'position': [3, 0], 'velocity': [0, %.17g]", speed);
    while (lab_step(lab, 20))
        assert_within_share(vec2_length_squared(lab_velocity(lab, "p")) / 2 -
                                27 / vec2_length(lab_position(lab, "p")),
                            speed * speed / 2 - 9, 5e-4);
}

static void crossed_fields_drift(GRand *random)
{
    double electric = between(random, 0, 3);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(lab, "area", "m", "'kind': 'magnetic', 'field': %.17g, " EVERYWHERE, G_PI);
    lab_add(lab, "area", "e", "'kind': 'electric', 'field': [0, %.17g], " EVERYWHERE, electric);
    lab_add(lab, "particle", "p", "'charge': 2, 'velocity': [2, 1]");
    lab_run(lab, 10);
    assert_near(vec2_distance(lab_position(lab, "p"), vec2(10 * electric / G_PI, 0)), 0, 2e-3);
}

static void wind_and_damping(GRand *random)
{
    double rate = pow(10, between(random, -1, 3));
    bool wind = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new("'sleep': false");
    if (wind)
        lab_add(lab, "area", "a", "'kind': 'wind', 'drag': %.17g, " EVERYWHERE, rate * 4);
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.25, ""), "'mass': 2, 'linear_damping': %.17g",
                 wind ? 0 : rate);
    lab_run(lab, 1);
    assert_within_share(lab_read(lab, "b.vy"), -G / rate * (1 - exp(-rate)), 1e-4);
}

static void plank_floats_level(GRand *random)
{
    double share = between(random, 0.3, 0.8);
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    lab_add(lab, "area", "a",
            "'kind': 'water', 'position': [0, -5], 'shape': {'type': 'box', 'size': [20, 10]}");
    lab_add_body(lab, "b", vec2(0, 0.5), lab_box(lab, 2, 0.4, lab_text(lab, "'density': %.17g", 2 * share)),
                 "'angle': 0.4");
    lab_run(lab, 20);
    assert_near(lab_read(lab, "b.y"), 0.2 - 0.4 * share, 1e-3);
    assert_near(lab_read(lab, "b.angle"), 0, 5e-3);
}

static void set_energy(Lab *lab, double energy)
{
    const Scene *before = simulation_scene(lab_simulation(lab));
    g_autoptr(Scene) after = scene_copy(before);
    g_autoptr(GVariant) value = g_variant_ref_sink(g_variant_new_double(energy));
    g_assert_true(scene_set(after, "a.energy", value, NULL));
    g_autoptr(Edit) edit = edit_between("energy", before, after);
    simulation_apply(lab_simulation(lab), &(Input){INPUT_EDIT, .edit = edit});
}

static void edited_area_wakes(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    lab_add_floor(lab, SLICK);
    lab_add_body(lab, "b", vec2(0, 0.5), lab_box(lab, 1, 1, ""), "'mass': 1");
    lab_add(lab, "area", "a", "'kind': 'push', 'acceleration': [3, 0], 'energy': 0, " EVERYWHERE);
    lab_run(lab, 1);
    g_assert_true(world_body_is_asleep(lab_world(lab), 1));
    set_energy(lab, 1);
    lab_run(lab, 2);
    set_energy(lab, 0);
    lab_run(lab, 3);
    assert_near(lab_read(lab, "b.vx"), 3, 1e-6);
}

static void following_area_wakes(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "fan", vec2(-4, 5), lab_circle(lab, 0.1, ""), "'velocity': [2, 0]");
    lab_add(lab, "particle", "p", "'position': [0, 0]");
    lab_add(lab, "area", "a",
            "'kind': 'push', 'acceleration': [0, 0.1], 'follows': 'fan', 'shape': {'type': 'box', 'size': "
            "[2, 20]}");
    lab_run(lab, 4);
    assert_within_share(lab_read(lab, "p.vy"), 0.1, 0.01);
    assert_near(lab_read(lab, "fan.vy"), 0, 1e-12);
}

static void year_in_real_units(GRand *random)
{
    const double distance = 1.496e11;
    double speed = sqrt(6.6743e-11 * (1.989e30 + 5.972e24) / distance);
    double year = 2 * G_PI * distance / speed;
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'gravitation': true, 'rate': %.17g", 365 / year);
    lab_add(lab, "particle", "sun", "'mass': 1.989e30, 'radius': 7e8");
    lab_add(lab, "particle", "earth",
            "'mass': 5.972e24, 'radius': 6.4e6, 'position': [%.17g, 0], 'velocity': [0, %.17g]", distance,
            speed);
    lab_run(lab, year);
    assert_near(
        vec2_distance(vec2_sub(lab_position(lab, "earth"), lab_position(lab, "sun")), vec2(distance, 0)), 0,
        1e-4 * distance);
}

static void charges_repel(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'coulomb': true");
    lab_add(lab, "particle", "p", "'charge': 1e-5");
    lab_add(lab, "particle", "q", "'charge': 2e-5, 'position': [1, 0]");
    lab_run(lab, 3);
    double distance = lab_read(lab, "q.x") - lab_read(lab, "p.x");
    assert_within_share(pow(lab_read(lab, "q.vx"), 2), 8.9875517923e9 * 2e-10 * (1 - 1 / distance), 1e-4);
}

/* A thin ring's tension is its pressure times its inner radius. */
static void gas_stretches_a_ring(GRand *random)
{
    enum {
        COUNT = 12
    };
    int winding = g_rand_boolean(random) ? 1 : -1;
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    g_autoptr(GString) ring = g_string_new(NULL);
    for (int i = 0; i < COUNT; i++) {
        lab_add(lab, "particle", lab_text(lab, "p%d", i), "'position': [%.17g, %.17g]",
                cos(2 * G_PI * i / COUNT), winding * sin(2 * G_PI * i / COUNT));
        lab_add(lab, "link", lab_text(lab, "l%d", i), "'a': 'p%d', 'b': 'p%d'", i, (i + 1) % COUNT);
        g_string_append_printf(ring, "%s'p%d'", i > 0 ? ", " : "", i);
    }
    lab_add(lab, "gas", "air", "'ring': [%s], 'pressure': 20", ring->str);
    lab_run(lab, 0.3);
    assert_within_share(lab_read(lab, "l3.tension"), 20 * cos(G_PI / COUNT), 1e-3);
}

static void thruster_follows_its_line(GRand *random)
{
    double turn = between(random, 0, 2 * G_PI);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add(lab, "particle", "p", "'mass': 1");
    lab_add(lab, "particle", "q", "'position': [%.17g, %.17g]", cos(turn), sin(turn));
    lab_add(lab, "link", "l", "'a': 'p', 'b': 'q'");
    lab_add(lab, "thruster", "go", "'key': 'Up', 'targets': ['p', 'q'], 'along': ['p', 'q'], 'force': 2");
    lab_run(lab, 1);
    lab_press(lab, "Up", true);
    lab_run(lab, 3);
    lab_press(lab, "Up", false);
    lab_run(lab, 4);
    assert_near(vec2_distance(lab_velocity(lab, "p"), vec2(4 * cos(turn), 4 * sin(turn))), 0, 1e-6);
}

static void movers_add_up_and_stop(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "paddle", vec2(0, 0), lab_box(lab, 1, 1, ""), "'motion': 'kinematic'");
    lab_add(lab, "mover", "up",
            "'key': 'Up', 'targets': ['paddle'], 'velocity': [0, 1], 'bounds': [[-9, -9], [9, 0.505]]");
    lab_add(lab, "mover", "left", "'key': 'Left', 'targets': ['paddle'], 'velocity': [-2, 0]");
    lab_press(lab, "Up", true);
    lab_press(lab, "Left", true);
    lab_run(lab, 1);
    lab_press(lab, "Left", false);
    lab_run(lab, 2);
    assert_near(vec2_distance(lab_position(lab, "paddle"), vec2(-2, 0.505)), 0, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/forces/push", push_is_shared_by_area, 4);
    lab_add_sweep("/forces/linear-falloff", linear_falloff, 4);
    lab_add_sweep("/forces/orbit", elliptic_orbit, 3);
    lab_add_sweep("/forces/crossed-fields", crossed_fields_drift, 3);
    lab_add_sweep("/forces/wind-and-damping", wind_and_damping, 10);
    lab_add_sweep("/forces/plank-floats-level", plank_floats_level, 2);
    lab_add_sweep("/forces/edited-area-wakes", edited_area_wakes, 1);
    lab_add_sweep("/forces/following-area-wakes", following_area_wakes, 1);
    lab_add_sweep("/forces/year-in-real-units", year_in_real_units, 1);
    lab_add_sweep("/forces/charges-repel", charges_repel, 1);
    lab_add_sweep("/forces/gas", gas_stretches_a_ring, 4);
    lab_add_sweep("/forces/thruster", thruster_follows_its_line, 3);
    lab_add_sweep("/forces/movers", movers_add_up_and_stop, 1);
    return g_test_run();
}
