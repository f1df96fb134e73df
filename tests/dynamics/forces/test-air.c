/* The world's air and quadratic drag, against closed forms. */
#include "lab.h"

typedef struct {
    const char *quality;
    double tolerance;
} Trial;

static Trial any_trial(GRand *random)
{
    return g_rand_boolean(random) ? (Trial){"fast", 2e-3} : (Trial){"precise", 2e-4};
}

static double decades(GRand *random, double low, double high)
{
    return pow(10, between(random, low, high));
}

/* Adds "b", which is 0.5 m wide. */
static void add_any_faller(Lab *lab, GRand *random, double mass)
{
    const char *const shapes[] = {
        lab_circle(lab, 0.25, ""),
        lab_box(lab, 0.5, 0.1, ""),
        "'type': 'capsule', 'length': 0.3, 'radius': 0.1",
        "'type': 'polygon', 'points': [[-0.25, 0], [0.25, 0], [0.05, 0.1], [0, 0.6], [-0.05, 0.1]]",
        "'type': 'surface', 'points': [[-0.25, 0.2], [0, 0], [0.25, 0.2]]",
    };
    int kind = g_rand_int_range(random, 0, G_N_ELEMENTS(shapes) + 1);
    if (kind == G_N_ELEMENTS(shapes))
        lab_add(lab, "particle", "b", "'radius': 0.25, 'mass': %.17g, 'collides': false", mass);
    else
        lab_add_body(lab, "b", vec2(0, 0), shapes[kind], "'mass': %.17g", mass);
}

static void falls_to_terminal_speed(GRand *random)
{
    Trial trial = any_trial(random);
    double drag = between(random, 0.2, 2), mass = between(random, 0.5, 5);
    double limit = sqrt(mass * G / (drag * 0.5));
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'quadratic_drag': %.17g", trial.quality, drag);
    add_any_faller(lab, random, mass);
    while (lab_step(lab, 2)) {
        double phase = G * lab_read(lab, "world.time") / limit;
        assert_near(lab_read(lab, "b.vy"), -limit * tanh(phase), trial.tolerance * limit);
        assert_near(lab_read(lab, "b.y"), -limit * limit / G * log(cosh(phase)), trial.tolerance * limit);
    }
    assert_near(lab_read(lab, "b.angle"), 0, 1e-9);
}

static void blown_up_to_the_wind(GRand *random)
{
    Trial trial = any_trial(random);
    double linear = between(random, 0.2, 2), quadratic = between(random, 0, 0.3),
           wind = between(random, 2, 9);
    bool in_area = g_rand_boolean(random);
    g_autofree char *air =
        g_strdup_printf("'drag': %.17g, 'quadratic_drag': %.17g, '%s': [%.17g, %.17g]", linear, quadratic,
                        in_area ? "flow" : "wind", 0.6 * wind, 0.8 * wind);
    g_autoptr(Lab) lab =
        lab_new(NO_GRAVITY ", 'quality': '%s'%s%s", trial.quality, in_area ? "" : ", ", in_area ? "" : air);
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.5, ""), "'mass': 1");
    if (in_area)
        lab_add(lab, "area", "area", "'kind': '%s', %s, 'shape': {'type': 'box', 'size': [99, 99]}",
                g_rand_boolean(random) ? "wind" : "water", air);
    while (lab_step(lab, 2)) {
        double decay = exp(-linear * lab_read(lab, "world.time"));
        double left = linear * wind * decay / (linear + quadratic * wind * (1 - decay));
        g_assert_cmpfloat(vec2_distance(lab_velocity(lab, "b"), vec2_scale(vec2(0.6, 0.8), wind - left)), <,
                          trial.tolerance * wind);
    }
}

static void feathers_fall_steadily(GRand *random)
{
    double mass = decades(random, -9, -3), drag = decades(random, 0, 6);
    bool quadratic = g_rand_boolean(random);
    double limit = quadratic ? sqrt(mass * G / (drag * 0.5)) : mass * G / (drag * 0.5);
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'sleep': false, '%s': %.17g", any_quality(random),
                                 quadratic ? "quadratic_drag" : "drag", drag);
    add_any_faller(lab, random, mass);
    lab_run(lab, 0.5);
    double height = lab_read(lab, "b.y");
    while (lab_step(lab, 1.5))
        assert_within_share(lab_read(lab, "b.vy"), -limit, 1e-3);
    assert_within_share(lab_read(lab, "b.y") - height, -limit, 1e-2);
}

static void thick_air_stops_a_throw(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s', 'quadratic_drag': %g", any_quality(random),
                                 decades(random, 4, 12));
    lab_add_body(lab, "b", vec2(0, 0), lab_box(lab, 1, 0.2, ""),
                 "'center_of_mass': [0.3, 0], 'angle': 1, 'velocity': [10, 0]");
    double energy = lab_read(lab, "world.energy");
    while (lab_step(lab, 1))
        g_assert_cmpfloat(lab_read(lab, "world.energy"), <, energy);
    /* The air holds the middle of the box, and its weighted end whirls on round that. */
    g_assert_cmpfloat(vec2_length(lab_position(lab, "b")), <, 0.3);
}

static void light_canopy_bears_its_load(GRand *random)
{
    double drag = between(random, 5, 10), canopy = decades(random, -1.5, 0);
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'quadratic_drag': %.17g", any_quality(random), drag);
    lab_add_body(lab, "canopy", vec2(0, 4), lab_box(lab, 4, 0.2, ""), "'mass': %.17g", canopy);
    lab_add_body(lab, "load", vec2(0, 0), lab_circle(lab, 0.25, ""), "'mass': 50");
    lab_add(lab, "rod", "line", "'a': 'canopy', 'b': 'load'");
    lab_run(lab, 3);
    assert_within_share(lab_read(lab, "load.vy"), -sqrt((50 + canopy) * G / (drag * 4.5)), 3e-3);
    assert_within_share(world_body_forces(lab_world(lab), 0).air.y, (50 + canopy) * G * 4 / 4.5, 5e-3);
}

static void dart_points_into_the_wind(GRand *random)
{
    g_autoptr(Lab) lab =
        lab_new(NO_GRAVITY ", 'quality': '%s', 'wind': [-8, 0], 'quadratic_drag': 1", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_box(lab, 1, 0.3, ""),
                 "'center_of_mass': [0.4, 0], 'lock_position': true, 'angle': %g", between(random, -2, 2));
    lab_run(lab, 4);
    assert_near(lab_read(lab, "b.angle"), 0, 1e-3);
}

static void wind_against_friction(GRand *random)
{
    double drag = between(random, 0.5, 2), holds = sqrt(0.4 * G / drag);
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'quadratic_drag': %.17g, 'wind': [%.17g, 0]",
                                 any_quality(random), 2 * drag, 0.8 * holds);
    lab_add_body(lab, "b", vec2(0, 0.25), lab_box(lab, 2, 0.5, ""), "'mass': 1");
    lab_add_floor(lab, "");
    lab_run(lab, 3);
    g_assert_cmpfloat(lab_read(lab, "b.asleep"), ==, 1);
    assert_near(lab_read(lab, "b.x"), 0, 1e-3);
    assert_within_share(world_body_forces(lab_world(lab), 0).air.x, 0.64 * 0.4 * G, 2e-3);
    assert_within_share(lab_read(lab, "b.normal_force.y"), G, 1e-3);

    lab_set(lab, "world.wind.x", lab_text(lab, "%.17g", holds + 2));
    lab_run(lab, 8);
    assert_within_share(lab_read(lab, "b.vx"), 2, 3e-3);
}

static void wind_pins_a_feather_to_a_wall(GRand *random)
{
    double drag = decades(random, 0, 3);
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'wind': [2, 0], '%s': %.17g", any_quality(random),
                                 g_rand_boolean(random) ? "quadratic_drag" : "drag", drag);
    const char *material = g_rand_boolean(random) ? "'restitution': 0.8" : "";
    lab_add_body(lab, "b", vec2(0, 0.25),
                 g_rand_boolean(random) ? lab_box(lab, 0.5, 0.5, material) : lab_circle(lab, 0.25, material),
                 "'mass': %g", decades(random, -6, -2));
    lab_add_body(lab, "wall", vec2(1.5, 2), lab_box(lab, 1, 4, ""), "'motion': 'static'");
    lab_add_floor(lab, "");
    lab_run(lab, 2);
    assert_near(lab_read(lab, "b.x"), 0.75, 0.02);
    assert_near(lab_read(lab, "b.vx"), 0, 0.01);
    double force = 0.5 * 2 * (lab_read(lab, "world.drag") + 2 * lab_read(lab, "world.quadratic_drag"));
    assert_within_share(lab_read(lab, "b.contact_force.x"), -force, 0.02);
}

static void faint_wind_keeps_it_awake(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s', 'drag': 20, 'wind': [0.0005, 0]", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0.25), lab_box(lab, 2, 0.5, SLICK), "'mass': 1");
    lab_add_floor(lab, "");
    lab_run(lab, 10);
    assert_within_share(lab_read(lab, "b.x"), 0.0005 * 9.9, 0.01);
}

static void forces_add_up(GRand *random)
{
    g_autoptr(Lab) lab =
        lab_new("'quality': '%s', 'sleep': false, 'wind': [3, 1], 'drag': 0.3, 'quadratic_drag': %g",
                any_quality(random), between(random, 0.1, 3));
    for (int i = 0; i < 6; i++)
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(i - 3, between(random, 0.5, 2)),
                     i % 2 ? lab_circle(lab, 0.3, "'restitution': 0.7, 'rolling_friction': 0.1")
                           : lab_box(lab, 0.6, i == 2 ? 0.02 : 0.3, ""),
                     "'linear_damping': %d, 'velocity': [%g, -3]", i % 3, between(random, -3, 3));
    lab_add_floor(lab, "'surface_speed': -1");
    lab_add(lab, "area", "pool",
            "'kind': 'water', 'quadratic_drag': 2, 'position': [-1.5, 0], 'shape': {'type': 'box', 'size': "
            "[3, 2]}");
    const World *world = lab_world(lab);
    while (lab_step(lab, 2)) {
        for (BodyIndex body = 0; body < 6; body++) {
            AppliedForces applied = world_body_forces(world, body);
            ContactForces contact = world_body_contact_forces(world, body);
            const Vec2 parts[] = {applied.weight,  applied.area,   applied.air,
                                  applied.damping, contact.normal, contact.friction};
            Vec2 rest = vec2(lab_read(lab, lab_text(lab, "b%d.fx", body)),
                             lab_read(lab, lab_text(lab, "b%d.fy", body)));
            double scale = 0;
            for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
                rest = vec2_sub(rest, parts[i]);
                scale += vec2_length(parts[i]);
            }
            g_assert_cmpfloat(vec2_length(rest), <, 2e-3 * scale);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/air/falls-to-terminal-speed", falls_to_terminal_speed, 24);
    lab_add_sweep("/air/blown-up-to-the-wind", blown_up_to_the_wind, 12);
    lab_add_sweep("/air/feathers-fall-steadily", feathers_fall_steadily, 24);
    lab_add_sweep("/air/thick-air-stops-a-throw", thick_air_stops_a_throw, 3);
    lab_add_sweep("/air/light-canopy-bears-its-load", light_canopy_bears_its_load, 8);
    lab_add_sweep("/air/dart-points-into-the-wind", dart_points_into_the_wind, 4);
    lab_add_sweep("/air/wind-against-friction", wind_against_friction, 6);
    lab_add_sweep("/air/wind-pins-a-feather-to-a-wall", wind_pins_a_feather_to_a_wall, 24);
    lab_add_sweep("/air/faint-wind-keeps-it-awake", faint_wind_keeps_it_awake, 4);
    lab_add_sweep("/air/forces-add-up", forces_add_up, 8);
    return g_test_run();
}
