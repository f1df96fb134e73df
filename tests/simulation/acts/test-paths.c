/* Kinematic bodies that follow drawn paths. */
#include "lab.h"

static Lab *lab_with_platform(GRand *random, const char *path, const char *mode, double speed)
{
    Lab *lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "p", vec2(10, 20), lab_box(lab, 4, 0.2, "'offset': [0.3, -0.1], 'kinetic_friction': 2"),
                 "'motion': 'kinematic', 'path': %s, 'path_mode': '%s', 'path_speed': %.17g", path, mode,
                 speed);
    return lab;
}

/* Of the triangle (0, 0), (3, 0), (3, 4). */
static Vec2 point_of_triangle(double distance)
{
    return distance < 3   ? vec2(distance, 0)
           : distance < 7 ? vec2(3, distance - 3)
                          : vec2_scale(vec2(0.6, 0.8), 12 - distance);
}

static void keeps_to_its_path(GRand *random)
{
    static const char *const modes[] = {"once", "loop", "back_and_forth"};
    int mode = g_rand_int_range(random, 0, 3);
    double speed = between(random, 2, 9) * (mode > 0 && g_rand_boolean(random) ? -1 : 1);
    g_autoptr(Lab) lab = lab_with_platform(random, "[[1, 1], [4, 1], [4, 1], [4, 5]]", modes[mode], speed);
    while (lab_step(lab, 5)) {
        double way = speed * lab_read(lab, "world.time");
        double distance = mode == 0   ? MIN(way, 7)
                          : mode == 1 ? way - 12 * floor(way / 12)
                                      : fabs(remainder(way, 14));
        g_assert_cmpfloat(
            vec2_distance(lab_position(lab, "p"), vec2_add(vec2(10, 20), point_of_triangle(distance))), <,
            1e-9);
        g_assert_cmpfloat(lab_read(lab, "p.speed"), <, fabs(speed) * (1 + 1e-6));
    }
}

static void carries_a_rider_and_lets_it_sleep(GRand *random)
{
    g_autoptr(Lab) lab = lab_with_platform(random, "[[0, 0], [1, 0], [1.6, 0.8]]", "once", 0.25);
    lab_add_body(lab, "rider", vec2(10, 20.1), lab_box(lab, 1, 0.2, ""), "'mass': 1");
    lab_run(lab, 2);
    assert_near(lab_read(lab, "rider.vx"), 0.25, 1e-4);
    lab_run(lab, 12);
    g_assert_cmpfloat(vec2_distance(lab_position(lab, "rider"), vec2(11.6, 20.9)), <, 0.015);
    g_assert_cmpfloat(lab_read(lab, "rider.asleep"), ==, 1);

    lab_set(lab, "p.path_speed", "-0.25");
    lab_run(lab, 21);
    g_assert_cmpfloat(vec2_distance(lab_position(lab, "p"), vec2(10, 20)), <, 1e-9);
    g_assert_cmpfloat(vec2_distance(lab_position(lab, "rider"), vec2(10, 20.1)), <, 0.015);
}

static void speed_follows_a_formula(GRand *random)
{
    g_autoptr(Lab) lab =
        lab_with_platform(random, "[[0, 0], [9, 0]], 'formulas': {'path_speed': '2*time'}", "once", 0);
    lab_run(lab, 1);
    g_autoptr(Snapshot) snapshot = simulation_snapshot(lab_simulation(lab));
    for (int round = 0; round < 2; round++) {
        lab_run(lab, 2);
        assert_near(lab_read(lab, "p.x"), 14, 1e-9);
        assert_near(lab_read(lab, "p.path_travelled"), 4, 1e-9);
        simulation_restore(lab_simulation(lab), snapshot);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/paths/keeps-to-its-path", keeps_to_its_path, 18);
    lab_add_sweep("/paths/carries-a-rider-and-lets-it-sleep", carries_a_rider_and_lets_it_sleep, 4);
    lab_add_sweep("/paths/speed-follows-a-formula", speed_follows_a_formula, 3);
    return g_test_run();
}
