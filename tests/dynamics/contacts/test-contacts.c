/* Friction, stacks, seams, surfaces, filters and sleep. */
#include "lab.h"

static Lab *slope_new(double slope, const char *material, const char *quality)
{
    Lab *lab = lab_new("'gravity': [%.17g, %.17g], 'sleep': false, 'quality': '%s'", G * sin(slope),
                       -G * cos(slope), quality);
    lab_add_floor(lab, material);
    return lab;
}

/* Each quality has a solver of its own, and the laws of friction hold in both. */
static const char *const qualities[] = {"precise", "fast"};

static void sliding_block(GRand *random)
{
    double mu = between(random, 0.05, 0.4);
    double slope = atan(mu + 0.15) + between(random, 0.02, 0.3);
    g_autofree char *material =
        g_strdup_printf("'kinetic_friction': %.17g, 'static_friction': %.17g", mu, mu + 0.15);
    for (size_t i = 0; i < G_N_ELEMENTS(qualities); i++) {
        g_autoptr(Lab) lab = slope_new(slope, material, qualities[i]);
        lab_add_body(lab, "b", vec2(0, 0.2), lab_box(lab, 1, 0.4, material), "'mass': 2");
        lab_run(lab, 2);
        assert_within_share(lab_read(lab, "b.x"), 2 * G * (sin(slope) - mu * cos(slope)),
                            i == 0 ? 0.005 : 0.02);
        assert_within_share(lab_read(lab, "b.normal_force"), 2 * G * cos(slope), 0.005);
        assert_within_share(lab_read(lab, "b.friction_force"), mu * 2 * G * cos(slope), 0.005);
    }
}

static void static_friction_holds(GRand *random)
{
    const char *material = "'kinetic_friction': 0.2, 'static_friction': 0.6";
    for (size_t i = 0; i < G_N_ELEMENTS(qualities); i++) {
        g_autoptr(Lab) lab = slope_new(atan(between(random, 0.3, 0.58)), material, qualities[i]);
        lab_add_body(lab, "b", vec2(0, 0.2), lab_box(lab, 1, 0.4, material), "'mass': 2");
        lab_run(lab, 3);
        assert_near(lab_read(lab, "b.x"), 0, 1e-4);
        assert_within_share(lab_read(lab, "b.contact_force"), 2 * G, 0.005);
    }
}

/* Small wheels too: nothing caps their spin. */
static void rolling_disc(GRand *random)
{
    double radius = between(random, 0.02, 0.5);
    for (size_t i = 0; i < G_N_ELEMENTS(qualities); i++) {
        g_autoptr(Lab) lab = slope_new(G_PI / 6, "'kinetic_friction': 0.8", qualities[i]);
        lab_add_body(lab, "b", vec2(0, radius), lab_circle(lab, radius, "'kinetic_friction': 0.8"),
                     "'mass': 2");
        lab_run(lab, 5);
        assert_within_share(lab_read(lab, "b.vx"), 5 * G / 3, 0.001);
        assert_within_share(lab_read(lab, "b.angular_velocity"), -5 * G / 3 / radius, 0.001);
    }
}

static void add_seamed_floor(Lab *lab, int kind)
{
    g_autoptr(GString) parts = g_string_new(NULL);
    for (int i = -1; i < 40; i++) {
        const char *id = lab_text(lab, "t%d", i);
        if (kind == 0)
            lab_add_body(lab, id, vec2(i / 2.0, -0.5), lab_box(lab, 0.5, 1, ""), "'motion': 'static'");
        else if (kind == 1)
            lab_add_body(lab, id, vec2(i / 2.0, 0),
                         "'type': 'surface', 'two_sided': true, 'points': [[0, 0], [0.5, 0]]",
                         "'motion': 'static'");
        else if (kind == 2)
            g_string_append_printf(parts, "%s[%g, 0]", i < 0 ? "" : ", ", i / 2.0);
        else
            g_string_append_printf(parts, "%s{%s, 'offset': [%g, -0.5]}", i < 0 ? "" : ", ",
                                   lab_box(lab, 0.6, 1, ""), i / 2.0);
    }
    if (kind == 2)
        lab_add_body(lab, "ground", vec2(0, 0),
                     lab_text(lab, "'type': 'surface', 'points': [%s]", parts->str), "'motion': 'static'");
    else if (kind == 3)
        lab_add(lab, "body", "ground", "'motion': 'kinematic', 'shapes': [%s]", parts->str);
}

static void seams(GRand *random)
{
    double speed = between(random, 0.3, 8);
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    add_seamed_floor(lab, g_rand_int_range(random, 0, 4));
    const char *shapes[] = {lab_box(lab, 0.7, 0.5, SLICK), lab_circle(lab, 0.25, SLICK),
                            "'type': 'capsule', 'length': 0.5, 'radius': 0.25, " SLICK};
    lab_add_body(lab, "b", vec2(0.1, 0.25), shapes[g_rand_int_range(random, 0, 3)], "'velocity': [%.17g, 0]",
                 speed);
    while (lab_step(lab, 2))
        assert_within_share(lab_read(lab, "b.vx"), speed, 0.002);
    assert_near(lab_read(lab, "b.y"), 0.25, 0.002);
}

static void corner_stays_out_of_a_seam(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    add_seamed_floor(lab, g_rand_int_range(random, 0, 4));
    lab_add_body(lab, "b", vec2(g_rand_boolean(random) ? 1 : 1.25, 0.68), lab_box(lab, 1, 1, ""),
                 "'angle': %.17g, 'lock_rotation': true", G_PI / 4);
    lab_run(lab, 1);
    assert_near(lab_read(lab, "b.y"), sqrt(0.5), 0.002);
}

static void concave_cup(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_floor(lab, "");
    lab_add_body(lab, "cup", vec2(0, 0),
                 "'type': 'polygon', 'points': [[-1, 0], [1, 0], [1, 1], [0.8, 1], [0.8, 0.2], [-0.8, 0.2], "
                 "[-0.8, 1], [-1, 1]]",
                 "'mass': 3");
    lab_add_body(lab, "b", vec2(between(random, -0.5, 0.5), 2), lab_box(lab, 0.3, 0.3, ""), "'angle': %g",
                 between(random, 0, 0.5));
    lab_run(lab, 3);
    assert_near(lab_read(lab, "b.y"), 0.35, 0.003);
}

static void heavy_on_light(GRand *random)
{
    int light = g_rand_int_range(random, 1, 6);
    g_autoptr(Lab) lab = lab_new("'sleep': false");
    lab_add_floor(lab, "");
    for (int i = 0; i < light; i++)
        lab_add_body(lab, lab_text(lab, "l%d", i), vec2(0, i + 0.5), lab_box(lab, 1, 1, ""), "'mass': 1");
    lab_add_body(lab, "b", vec2(between(random, -0.2, 0.2), light + 0.5 + between(random, 0, 1)),
                 lab_box(lab, 1, 1, ""), "'mass': 1000");
    lab_run(lab, 3);
    assert_near(lab_read(lab, "b.y"), light + 0.5, 0.002);
}

static void tower(GRand *random)
{
    int count = g_rand_int_range(random, 15, 30);
    g_autoptr(Lab) lab = lab_new("'sleep': false");
    lab_add_floor(lab, "");
    for (int i = 0; i < count; i++)
        lab_add_body(lab, lab_text(lab, "b%d", count - 1 - i), vec2(between(random, -0.01, 0.01), i + 0.5),
                     lab_box(lab, 1, 1, ""), "'mass': 1");
    Vec2 start = lab_position(lab, "b0");
    lab_run(lab, 8);
    assert_near(vec2_distance(lab_position(lab, "b0"), start), 0, 0.01);
}

static void centimetre_pyramid(GRand *random)
{
    double side = between(random, 0.005, 0.02);
    g_autoptr(Lab) lab = lab_new("'sleep': false");
    lab_add_floor(lab, "");
    for (int row = 0; row < 10; row++)
        for (int i = 0; i < 10 - row; i++)
            lab_add_body(lab, lab_text(lab, "b%d_%d", row, i),
                         vec2((i + row / 2.0) * side, (row + 0.5) * side), lab_box(lab, side, side, ""),
                         "'charge': 0");
    lab_run(lab, 2);
    assert_near(vec2_distance(lab_position(lab, "b9_0"), vec2(4.5 * side, 9.5 * side)), 0, 5e-4);
}

/* One that gets clear lands on top; one that does not falls back as if nothing were there. */
static void one_sided_surface(GRand *random)
{
    bool clears = g_rand_boolean(random);
    double apex = clears ? between(random, 0.2, 3) : between(random, 0.01, 0.06);
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "ledge", vec2(0, 0), "'type': 'surface', 'points': [[-3, 0], [3, 0]]",
                 "'motion': 'static'");
    lab_add_body(lab, "b", vec2(0, -1),
                 g_rand_boolean(random) ? lab_circle(lab, 0.1, "") : lab_box(lab, 0.2, 0.2, ""),
                 "'velocity': [0, %.17g]", sqrt(2 * G * (1 + apex)));
    lab_run(lab, 3);
    assert_near(lab_read(lab, "b.y"), clears ? 0.1 : -1 + 3 * sqrt(2 * G * (1 + apex)) - 4.5 * G, 1e-3);
}

static void overlap_on_a_slope(GRand *random)
{
    double slope = atan(0.5);
    g_autoptr(Lab) lab = lab_new("'sleep': true");
    lab_add_body(lab, "slope", vec2(-0.5 * sin(slope), -0.5 * cos(slope)), lab_box(lab, 40, 1, SLICK),
                 "'motion': 'static', 'angle': %.17g", -slope);
    lab_add_body(lab, "b", vec2(0.225 * sin(slope), 0.225 * cos(slope)), lab_box(lab, 0.82, 0.51, SLICK),
                 "'angle': %.17g", -slope);
    while (lab_step(lab, 0.5))
        g_assert_cmpfloat(vec2_dot(lab_position(lab, "b"), vec2(sin(slope), cos(slope))), <, 0.2551);
    double before = lab_read(lab, "b.vx");
    lab_run(lab, 1.5);
    assert_near(lab_read(lab, "b.vx") - before, 3.924, 0.002);
}

static void coincident_shapes_part(GRand *random)
{
    bool circles = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "a", vec2(0, 0), circles ? lab_circle(lab, 1, "") : lab_box(lab, 1, 1, ""),
                 "'mass': 1");
    lab_add_body(lab, "b", vec2(0, 0), circles ? lab_circle(lab, 2, "") : lab_box(lab, 1, 1, ""),
                 "'mass': 1");
    while (lab_step(lab, 5))
        g_assert_cmpfloat(lab_read(lab, "b.speed"), <, 0.2);
    g_assert_cmpfloat(vec2_distance(lab_position(lab, "a"), lab_position(lab, "b")), >,
                      circles ? 2.99 : 0.99);
}

static void laden_plank_comes_to_rest(GRand *random)
{
    int boxes = g_rand_int_range(random, 6, 24);
    double mass = between(random, 1, 4);
    g_autoptr(Lab) lab = lab_new("'quality': 'fast', 'sleep': false");
    lab_add_floor(lab, "");
    lab_add_body(lab, "plank", vec2(0, 0.1), lab_box(lab, 0.6 * boxes, 0.2, ""), "'mass': 1");
    for (int i = 0; i < boxes; i++)
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(0.6 * (i - (boxes - 1) / 2.0), 0.45),
                     lab_box(lab, 0.5, 0.5, ""), "'mass': %g", mass);
    lab_run(lab, 3);
    g_assert_cmpfloat(lab_read(lab, "world.kinetic_energy"), <, 1e-5 * boxes * mass);
    assert_near(lab_read(lab, "b0.y"), 0.45, 0.03);
}

/* A bullet passes a thin gate, bounces off a wall and passes it again. */
static void bullets_trip_sensors(GRand *random)
{
    double speed = pow(10, between(random, 0, 2.5));
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "gate", vec2(1, 0), lab_box(lab, 0.01, 2, "'sensor': true"), "'motion': 'static'");
    lab_add_body(lab, "wall", vec2(10, 0), lab_box(lab, 1, 2, ""), "'motion': 'static'");
    lab_add_body(lab, "b", vec2(between(random, 0, 0.9), 0), lab_circle(lab, 0.02, "'restitution': 1"),
                 "'velocity': [%g, 0]", speed);
    int entered = 0, left = 0;
    while (lab_step(lab, 20 / speed)) {
        entered += lab_count_events(lab, EVENT_SENSOR_ENTERED);
        left += lab_count_events(lab, EVENT_SENSOR_LEFT);
        g_assert_cmpint(entered - left, ==, fabs(lab_read(lab, "b.x") - 1) < 0.025);
    }
    g_assert_cmpint(entered, ==, 2);
    assert_within_share(lab_velocity(lab, "b").x, -speed, 1e-5);
}

static void filters_and_sensors(GRand *random)
{
    static const struct {
        const char *floor, *ball;
        bool stops;
    } cases[] = {
        {"'category': 2", "'mask': 1", false}, {"'category': 2", "'mask': 3", true},
        {"'group': -1", "'group': -1", false}, {"'group': 1, 'mask': 0", "'group': 1", true},
        {"'sensor': true", "", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
        lab_add_floor(lab, cases[i].floor);
        lab_add_body(lab, "b", vec2(0, 1), lab_circle(lab, 0.1, cases[i].ball), "'mass': 1");
        int crossings = 0;
        while (lab_step(lab, 1.5))
            crossings +=
                lab_count_events(lab, EVENT_SENSOR_ENTERED) + lab_count_events(lab, EVENT_SENSOR_LEFT);
        g_assert_true((lab_read(lab, "b.y") > 0) == cases[i].stops);
        g_assert_cmpint(crossings, ==, g_str_has_prefix(cases[i].floor, "'sensor") ? 2 : 0);
    }
}

static void rolling_over_segments_is_one_contact(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    add_seamed_floor(lab, 2);
    lab_add_body(lab, "b", vec2(0, 0.3), lab_circle(lab, 0.25, ""), "'velocity': [3, 0]");
    int began = 0;
    while (lab_step(lab, 2)) {
        began += lab_count_events(lab, EVENT_CONTACT_BEGAN);
        g_assert_cmpint(lab_count_events(lab, EVENT_CONTACT_ENDED), ==, 0);
    }
    g_assert_cmpint(began, ==, 1);
}

static void stack_sleeps_and_wakes(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_floor(lab, "");
    for (int i = 0; i < 3; i++)
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(0, i + 0.5), lab_box(lab, 1, 1, ""), "'mass': 1");
    lab_add_body(lab, "pusher", vec2(-5, 0.5), lab_box(lab, 1, 0.8, ""),
                 "'motion': 'kinematic', 'velocity': [2, 0]");
    lab_run(lab, 1.8);
    g_assert_true(world_body_is_asleep(lab_world(lab), 3));
    lab_run(lab, 2.5);
    g_assert_false(world_body_is_asleep(lab_world(lab), 3));
    g_assert_cmpfloat(lab_read(lab, "b0.x"), >, 0.99);
}

static void slow_drift_never_sleeps(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "b", vec2(0, 0), lab_box(lab, 1, 1, ""), "'velocity': [1e-5, 0]");
    lab_run(lab, 3);
    assert_within_share(lab_read(lab, "b.x"), 3e-5, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/contacts/sliding-block", sliding_block, 6);
    lab_add_sweep("/contacts/static-friction-holds", static_friction_holds, 6);
    lab_add_sweep("/contacts/rolling-disc", rolling_disc, 4);
    lab_add_sweep("/contacts/seams", seams, 30);
    lab_add_sweep("/contacts/corner-in-a-seam", corner_stays_out_of_a_seam, 12);
    lab_add_sweep("/contacts/concave-cup", concave_cup, 4);
    lab_add_sweep("/contacts/heavy-on-light", heavy_on_light, 4);
    lab_add_sweep("/contacts/tower", tower, 2);
    lab_add_sweep("/contacts/centimetre-pyramid", centimetre_pyramid, 1);
    lab_add_sweep("/contacts/one-sided-surface", one_sided_surface, 12);
    lab_add_sweep("/contacts/overlap-on-a-slope", overlap_on_a_slope, 1);
    lab_add_sweep("/contacts/coincident-shapes-part", coincident_shapes_part, 6);
    lab_add_sweep("/contacts/laden-plank-comes-to-rest", laden_plank_comes_to_rest, 4);
    lab_add_sweep("/contacts/bullets-trip-sensors", bullets_trip_sensors, 20);
    lab_add_sweep("/contacts/filters-and-sensors", filters_and_sensors, 2);
    lab_add_sweep("/contacts/one-contact-over-segments", rolling_over_segments_is_one_contact, 4);
    lab_add_sweep("/contacts/stack-sleeps-and-wakes", stack_sleeps_and_wakes, 4);
    lab_add_sweep("/contacts/slow-drift-never-sleeps", slow_drift_never_sleeps, 2);
    return g_test_run();
}
