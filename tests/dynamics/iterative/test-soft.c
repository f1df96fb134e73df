/* The iterative solver is softer than the direct one, but never wild. */
#include "lab.h"

#define FAST "'quality': 'fast'"

static double scatter(GRand *random, double low, double high)
{
    return low * pow(high / low, g_rand_double(random));
}

/* Even a small bob on a long arm. */
static void hinge_stops_at_its_limit(GRand *random)
{
    double arm = between(random, 0.5, 3);
    double spin = between(random, -15, 0);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_body(lab, "b", vec2(arm, 0),
                 g_rand_boolean(random) ? lab_box(lab, 2 * arm, 0.1, "") : lab_circle(lab, 0.05, ""),
                 "'angular_velocity': %.17g, 'velocity': [0, %.17g]", spin, spin * arm);
    lab_add(lab, "hinge", "h", "'b': 'b', 'anchor_b': [%.17g, 0], 'limits': [-0.5, 0.5]", -arm);
    bool arrived = false;
    while (lab_step(lab, 2)) {
        arrived |= lab_read(lab, "h.angle") < -0.499;
        if (arrived)
            assert_near(lab_read(lab, "h.angle"), -0.5, 0.02);
    }
    g_assert_true(arrived);
}

static void slider_stops_dead(GRand *random)
{
    double size = scatter(random, 0.02, 3);
    double speed = between(random, 5, 30);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_body(lab, "b", vec2(0, 0), lab_box(lab, size, size, ""), "'velocity': [%.17g, 0]", speed);
    lab_add(lab, "slider", "j", "'b': 'b', 'limits': [0, %.17g]", size);
    lab_run(lab, 1);
    assert_near(lab_read(lab, "b.vx"), 0, 1e-4 * speed);
    assert_within_share(lab_read(lab, "b.x"), size, 0.01);
}

static void limit_beats_any_motor(GRand *random)
{
    double size = scatter(random, 0.02, 2);
    double sign = g_rand_boolean(random) ? 1 : -1;
    bool slider = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_body(lab, "b", vec2(size / 2, 0), lab_box(lab, size, size / 10, ""), "'mass': %g",
                 size * size / 10);
    lab_add(lab, slider ? "slider" : "hinge", "j",
            "'b': 'b', 'anchor_b': [%.17g, 0], 'limits': [-0.5, 0.5], 'motor_speed': %g, 'motor_max': %g",
            -size / 2, sign * between(random, 1, 20), scatter(random, 100, 1e9));
    while (lab_step(lab, 2))
        g_assert_cmpfloat(fabs(world_joint(lab_world(lab), 0).coordinate), <, 0.505);
    assert_near(world_joint(lab_world(lab), 0).coordinate, sign * 0.5, 0.005);
}

static void limit_beats_a_motor_through_a_gear(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_body(lab, "a", vec2(0, 0), lab_circle(lab, 0.4, ""), "'mass': 1");
    lab_add_body(lab, "b", vec2(1, 0), lab_circle(lab, 0.4, ""), "'mass': 1");
    lab_add(lab, "hinge", "motor", "'b': 'a', 'motor_speed': 3, 'motor_max': %g", scatter(random, 10, 1e9));
    lab_add(lab, "hinge", "stop", "'anchor_a': [1, 0], 'b': 'b', 'limits': [-0.5, 0.5]");
    lab_add(lab, "gear", "gear", "'a': 'a', 'b': 'b', 'ratio': 1");
    while (lab_step(lab, 2))
        g_assert_cmpfloat(fabs(lab_read(lab, "stop.angle")), <, 0.6);
}

static void check_cantilever(int count, double link, double most_sag)
{
    g_autoptr(Lab) lab = lab_new(FAST);
    for (int i = 0; i < count; i++) {
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2((i + 0.5) * link, 0),
                     lab_box(lab, link, link / 8, ""), "'mass': 1");
        lab_add(lab, "weld", lab_text(lab, "j%d", i), "'b': 'b%d', 'anchor_b': [%.17g, 0]%s", i, -link / 2,
                i > 0 ? lab_text(lab, ", 'a': 'b%d', 'anchor_a': [%.17g, 0]", i - 1, link / 2) : "");
    }
    const char *tip = lab_text(lab, "b%d.y", count - 1);
    while (lab_step(lab, 2))
        g_assert_cmpfloat(fabs(lab_read(lab, tip)), <, most_sag);
}

static void cantilever_holds_up(GRand *random)
{
    double link = scatter(random, 0.1, 1);
    check_cantilever(10, link, 0.05);
    check_cantilever(20, link, 0.3);
}

static void crushed_box_is_not_thrown(GRand *random)
{
    double size = between(random, 0.2, 1);
    double drop = between(random, 1, 4);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_floor(lab, "");
    lab_add_body(lab, "box", vec2(0, size / 2), lab_box(lab, size, size, ""), "'mass': 1");
    lab_add_body(lab, "weight", vec2(between(random, 0, 0.3), size + 0.5 + drop), lab_box(lab, 1, 1, ""),
                 "'mass': %g", scatter(random, 100, 1e4));
    while (lab_step(lab, 3))
        assert_near(lab_read(lab, "box.y"), (size + drop) / 2, (size + drop) / 2);
}

static void light_sheet_floats(GRand *random)
{
    double thickness = scatter(random, 0.005, 0.05);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add(lab, "area", "water", "'kind': 'water', 'position': [0, -2], 'shape': {%s}, 'density': 1",
            lab_box(lab, 20, 4, ""));
    lab_add_body(lab, "sheet", vec2(0, 0.1), lab_box(lab, 1, thickness, ""), "'mass': %g, 'angle': 0.02",
                 thickness * scatter(random, 0.005, 0.1));
    if (g_rand_boolean(random))
        lab_add(lab, "rope", "mooring", "'anchor_a': [0, -3], 'b': 'sheet', 'length': 9");
    while (lab_step(lab, 5))
        g_assert_cmpfloat(lab_read(lab, "sheet.y"), <, 0.15);
    assert_near(lab_read(lab, "sheet.y"), thickness / 2, 0.1 * thickness);
    assert_within_share(world_body_forces(lab_world(lab), 0).area.y, lab_read(lab, "sheet.mass") * G, 0.05);
}

static void check_stack(GRand *random, int count, double size)
{
    g_autoptr(Lab) lab = lab_new(FAST ", 'sleep': false");
    lab_add_floor(lab, "");
    for (int i = 0; i < count; i++)
        lab_add_body(lab, lab_text(lab, "b%d", i),
                     vec2(between(random, -0.02, 0.02) * size, (count - i - 0.5) * size),
                     lab_box(lab, size, size, ""), "'mass': 0.001");
    lab_run(lab, 4);
    assert_near(lab_read(lab, "b0.y") / size, count - 0.5, 0.1);
}

static void small_stack_stands(GRand *random)
{
    check_stack(random, g_rand_int_range(random, 3, 16), 0.003);
    double size = scatter(random, 0.003, 0.1);
    check_stack(random, g_rand_int_range(random, 3, 11), size);
}

/* It falls by a good part of its size in the first step. */
static void grain_lands_on_the_floor(GRand *random)
{
    double size = scatter(random, 0.002, 0.005);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_floor(lab, "");
    lab_add_body(lab, "b", vec2(0, size * scatter(random, 0.55, 3)), lab_box(lab, size, size, ""),
                 "'mass': 1");
    while (lab_step(lab, 0.5))
        g_assert_cmpfloat(lab_read(lab, "b.y"), >, 0);
    assert_within_share(lab_read(lab, "b.y"), size / 2, 0.05);
}

static void hard_landing_makes_no_energy(GRand *random)
{
    static const char *const kinds[] = {"hinge", "hinge", "weld"};
    int kind = g_rand_int_range(random, 0, G_N_ELEMENTS(kinds));
    double link = scatter(random, 0.1, 1);
    double angle = between(random, 0, G_PI);
    double height = between(random, 1, 20);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_floor(lab, "");
    for (int i = 0, count = g_rand_int_range(random, 2, 11); i < count; i++) {
        lab_add_body(lab, lab_text(lab, "b%d", i),
                     vec2(i * link * cos(angle), height + i * link * sin(angle)),
                     lab_box(lab, link, link * between(random, 0.05, 0.3), ""),
                     "'angle': %.17g, 'mass': %g, 'velocity': [0, -10]", angle, scatter(random, 1, 100));
        if (i > 0)
            lab_add(lab, kinds[kind], lab_text(lab, "j%d", i),
                    "'a': 'b%d', 'b': 'b%d', 'anchor_a': [%.17g, 0], 'anchor_b': [%.17g, 0]%s", i - 1, i,
                    link / 2, -link / 2, kind == 1 ? ", 'limits': [-0.4, 0.4]" : "");
    }
    double start = lab_read(lab, "world.energy");
    double lowest = start;
    while (lab_step(lab, 3)) {
        g_assert_cmpfloat(lab_read(lab, "world.energy"), <, MIN(lowest + 0.03 * start, 1.001 * start));
        lowest = MIN(lowest, lab_read(lab, "world.energy"));
    }
}

/* Thin, short links fold up and strike one another at hundreds of radians a second. The soft rows give back
 * some of what they took, but no more. */
static void crumpling_chain_does_not_blow_up(GRand *random)
{
    double link = between(random, 0.05, 0.08);
    double angle = G_PI / 2 + between(random, -0.35, 0.35);
    double speed = between(random, 7, 25);
    int heavy = g_rand_int_range(random, 1, 11);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_floor(lab, "");
    for (int i = 0; i < 8; i++) {
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(i * link * cos(angle), 0.2 + i * link * sin(angle)),
                     lab_box(lab, link, link * between(random, 0.05, 0.3), ""),
                     "'angle': %.17g, 'mass': %d, 'velocity': [0, %.17g]", angle, i % 2 ? 1 : heavy, -speed);
        if (i > 0)
            lab_add(lab, "hinge", lab_text(lab, "j%d", i),
                    "'a': 'b%d', 'b': 'b%d', 'anchor_a': [%.17g, 0], 'anchor_b': [%.17g, 0]", i - 1, i,
                    link / 2, -link / 2);
    }
    double start = lab_read(lab, "world.energy");
    double lowest = start;
    while (lab_step(lab, 0.2)) {
        g_assert_cmpfloat(lab_read(lab, "world.energy"), <, MIN(lowest + 0.3 * start, 1.001 * start));
        lowest = MIN(lowest, lab_read(lab, "world.energy"));
    }
}

/* It gains energy as fast as any blow-up, and must be left to. */
static void motor_is_no_surge(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_floor(lab, "");
    lab_add_body(lab, "base", vec2(0, 0.05), lab_box(lab, 10, 0.1, ""), "'mass': 100");
    lab_add_body(lab, "wheel", vec2(0, 2), lab_circle(lab, 1, ""), "'mass': 10");
    lab_add(lab, "hinge", "j",
            "'a': 'base', 'b': 'wheel', 'anchor_a': [0, 1.95], 'motor_speed': %g, 'motor_max': 500",
            between(random, 30, 60));
    lab_run(lab, 0.25);
    assert_within_share(lab_read(lab, "wheel.angular_velocity"), 0.25 * 500 / 5, 0.02);
}

static void weighted_wheel_gains_nothing(GRand *random)
{
    double radius = scatter(random, 0.05, 1);
    double offset = radius * between(random, 0.05, 0.6);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_floor(lab, "'kinetic_friction': 1");
    lab_add_body(lab, "b", vec2(0, radius), lab_circle(lab, radius, "'kinetic_friction': 1"),
                 "'mass': 1, 'inertia': %g, 'center_of_mass': [%g, 0], 'angle': %g", 0.4 * radius * radius,
                 offset, between(random, -1.2, 0));
    double start = lab_read(lab, "world.energy");
    while (lab_step(lab, 20))
        g_assert_cmpfloat(lab_read(lab, "world.energy"), <, start + 0.02 * G * offset);
}

/* The weight lands on a few boxes, off centre, and is too heavy for any substeps. */
static void crushed_boxes_are_not_shot_out(GRand *random)
{
    double size = between(random, 0.15, 0.8);
    int count = g_rand_int_range(random, 1, 4);
    double height = count * size + between(random, 1, 5);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_floor(lab, "");
    for (int i = 0; i < count; i++)
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(0, (i + 0.5) * size), lab_box(lab, size, size, ""),
                     "'mass': 1");
    lab_add_body(lab, "weight", vec2(between(random, -0.6, 0.6), height + 0.5),
                 g_rand_boolean(random) ? lab_box(lab, 1, 1, "") : lab_circle(lab, 0.5, ""), "'mass': %g",
                 scatter(random, 5e3, 1e5));
    while (lab_step(lab, 2))
        for (int i = 0; i < count; i++)
            g_assert_cmpfloat(vec2_length(lab_velocity(lab, lab_text(lab, "b%d", i))), <,
                              4 * sqrt(2 * G * height));
}

static void rider_stays_in_its_drum(GRand *random)
{
    double spin = between(random, 5, 35);
    bool kinematic = g_rand_boolean(random);
    g_autoptr(Lab) lab = lab_new(FAST);
    g_autoptr(GString) walls = g_string_new(NULL);
    for (int i = 0; i < 8; i++)
        g_string_append_printf(walls, "%s%s, 'offset': [%.17g, %.17g], 'angle': %.17g", i > 0 ? "}, {" : "",
                               lab_box(lab, 1.8, 0.2, "'kinetic_friction': 1"), 2 * sin(i * G_PI / 4),
                               -2 * cos(i * G_PI / 4), i * G_PI / 4);
    lab_add_body(lab, "drum", vec2(0, 0), walls->str, "'angular_velocity': %.17g, %s", spin,
                 kinematic ? "'motion': 'kinematic'" : "'mass': 100");
    if (!kinematic)
        lab_add(lab, "hinge", "axle", "'b': 'drum'");
    lab_add_body(lab, "b", vec2(0, -1.8), lab_box(lab, 0.4, 0.2, "'kinetic_friction': 1"),
                 "'angular_velocity': %.17g, 'velocity': [%.17g, 0]", spin, 1.8 * spin);
    while (lab_step(lab, 2))
        assert_near(vec2_length(lab_position(lab, "b")), 1.8, 0.02);
}

/* The weight is too much for any substeps, and sinks into the box. */
static void lift_lets_nothing_through(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_body(lab, "lift", vec2(0, -0.05), lab_box(lab, 6, 0.1, ""),
                 "'motion': 'kinematic', 'velocity': [0, %g]", between(random, 0.5, 5));
    lab_add_body(lab, "box", vec2(0, 0.1), lab_box(lab, 0.2, 0.2, ""), "'mass': 1");
    lab_add_body(lab, "weight", vec2(0, 3), lab_box(lab, 2, 2, ""), "'mass': %g", scatter(random, 1e3, 1e7));
    while (lab_step(lab, 2))
        g_assert_cmpfloat(lab_read(lab, "box.y") - lab_read(lab, "lift.y") - 0.05, >, 0.06);
}

static void overlaps_part_calmly(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_floor(lab, "");
    lab_add_body(lab, "ball", vec2(0, 0.9), lab_circle(lab, 0.9, ""), "'mass': %g",
                 scatter(random, 1e-3, 1e6));
    for (int i = 0; i < 12; i++) {
        int row = i / 4;
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(i % 4 * 0.3 - 0.45, 0.15 + row * 0.3),
                     lab_box(lab, 0.3, 0.3, ""), "'mass': 1");
    }
    while (lab_step(lab, 2))
        for (BodyIndex body = 1; body <= 13; body++)
            g_assert_cmpfloat(vec2_length(world_body_kinematics(lab_world(lab), body).velocity), <, 15);
}

/* A moving body is tied to the world by a joint that could stop a hundredth of it in a step. */
static void breaking_joint_passes_on_what_it_can_bear(GRand *random)
{
    static const char *const kinds[] = {"hinge", "weld", "rod", "rope", "link"};
    int kind = g_rand_int_range(random, 0, G_N_ELEMENTS(kinds));
    double speed = between(random, 1, 20);
    g_autoptr(Lab) lab = lab_new(FAST ", " NO_GRAVITY);
    lab_add_body(lab, "b", vec2(1, 0), lab_box(lab, 1, 1, ""), "'mass': 2, 'velocity': [%.17g, 0]", speed);
    lab_add(lab, kinds[kind], "j", "'b': 'b', 'breaking_force': %.17g%s", 0.01 * 2 * speed * 60,
            kind < 2    ? ", 'anchor_b': [-1, 0]"
            : kind == 4 ? ", 'stiffness': 1"
                        : "");
    lab_run(lab, 0.1);
    g_assert_cmpfloat(lab_read(lab, "j.broken"), ==, 1);
    assert_within_share(speed - lab_read(lab, "b.vx"), 0.01 * speed, 0.02);
}

static void torque_breaks_a_weld(GRand *random)
{
    double share = g_rand_boolean(random) ? between(random, 0.1, 0.9) : between(random, 1.6, 3);
    g_autoptr(Lab) lab = lab_new(FAST);
    lab_add_body(lab, "b", vec2(1, 0), lab_box(lab, 2, 0.2, ""), "'mass': 1");
    lab_add(lab, "weld", "j", "'b': 'b', 'anchor_b': [-1, 0], 'breaking_torque': %.17g", share * G);
    while (lab_step(lab, 1))
        g_assert_cmpfloat(fabs(world_joint(lab_world(lab), 0).torque), <, 1.011 * share * G);
    g_assert_cmpfloat(lab_read(lab, "j.broken"), ==, share < 1);
}

/* Unlike bodies, some of them hinged, that slump into a heap. */
static void add_heap(Lab *lab, GRand *random, const char *name, double left, int count)
{
    for (int i = 0; i < count; i++) {
        int row = i / 24;
        double size = between(random, 0.4, 0.55);
        lab_add_body(lab, lab_text(lab, "%s%d", name, i),
                     vec2(left + i % 24 * 0.6 + row % 2 * 0.2, 0.3 + row * 0.6),
                     i % 3 ? lab_box(lab, size, size, "") : lab_circle(lab, size / 2, ""), "'mass': %g",
                     scatter(random, 1, 10));
        if (i % 6 == 2 && g_rand_boolean(random))
            lab_add(lab, "hinge", lab_text(lab, "%s_hinge%d", name, i),
                    "'a': '%s%d', 'b': '%s%d', 'anchor_a': [0.3, 0], 'anchor_b': [-0.3, 0]%s", name, i - 1,
                    name, i, g_rand_boolean(random) ? ", 'limits': [-1, 1]" : "");
    }
}

/* At `precise`, in a heap too large to solve directly. */
static void distant_heaps_change_no_bit(GRand *random)
{
    guint32 seed = g_rand_int(random);
    int count = g_rand_int_range(random, 200, 300);
    g_autoptr(Lab) alone = lab_new("'quality': 'precise'");
    g_autoptr(Lab) together = lab_new("'quality': 'precise'");
    lab_add_floor(alone, "");
    lab_add_floor(together, "");
    for (int i = 0; i < 2; i++)
        add_heap(together, random, lab_text(together, "far%d_", i), 50 + 50 * i, 30 + 200 * i);
    for (int i = 0; i < 2; i++) {
        g_autoptr(GRand) same = g_rand_new_with_seed(seed);
        add_heap(i == 0 ? alone : together, same, "b", 0, count);
    }
    simulation_set_threads(lab_simulation(together), 2);
    bool iterated = false;
    while (lab_step(alone, 1))
        iterated |= world_body_accuracy(lab_world(alone), 8).method == METHOD_ITERATIVE;
    g_assert_true(iterated);
    lab_run(together, 1);
    for (int i = 0; i < count; i++) {
        const char *id = lab_text(alone, "b%d", i);
        g_assert_true(vec2_equal(lab_position(alone, id), lab_position(together, id)));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/soft/hinge-stops-at-its-limit", hinge_stops_at_its_limit, 8);
    lab_add_sweep("/soft/slider-stops-dead", slider_stops_dead, 12);
    lab_add_sweep("/soft/limit-beats-any-motor", limit_beats_any_motor, 12);
    lab_add_sweep("/soft/limit-beats-a-motor-through-a-gear", limit_beats_a_motor_through_a_gear, 4);
    lab_add_sweep("/soft/cantilever-holds-up", cantilever_holds_up, 1);
    lab_add_sweep("/soft/crushed-box-is-not-thrown", crushed_box_is_not_thrown, 10);
    lab_add_sweep("/soft/light-sheet-floats", light_sheet_floats, 6);
    lab_add_sweep("/soft/small-stack-stands", small_stack_stands, 3);
    lab_add_sweep("/soft/grain-lands-on-the-floor", grain_lands_on_the_floor, 8);
    lab_add_sweep("/soft/hard-landing-makes-no-energy", hard_landing_makes_no_energy, 10);
    lab_add_sweep("/soft/crumpling-chain-does-not-blow-up", crumpling_chain_does_not_blow_up, 150);
    lab_add_sweep("/soft/motor-is-no-surge", motor_is_no_surge, 1);
    lab_add_sweep("/soft/weighted-wheel-gains-nothing", weighted_wheel_gains_nothing, 6);
    lab_add_sweep("/soft/crushed-boxes-are-not-shot-out", crushed_boxes_are_not_shot_out, 20);
    lab_add_sweep("/soft/rider-stays-in-its-drum", rider_stays_in_its_drum, 6);
    lab_add_sweep("/soft/lift-lets-nothing-through", lift_lets_nothing_through, 6);
    lab_add_sweep("/soft/overlaps-part-calmly", overlaps_part_calmly, 6);
    lab_add_sweep("/soft/breaking-joint-passes-on-what-it-can-bear",
                  breaking_joint_passes_on_what_it_can_bear, 12);
    lab_add_sweep("/soft/torque-breaks-a-weld", torque_breaks_a_weld, 6);
    lab_add_sweep("/soft/distant-heaps-change-no-bit", distant_heaps_change_no_bit, 1);
    return g_test_run();
}
