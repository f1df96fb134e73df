/* What must hold for any scene: no energy from nowhere, no escape, and the same bits however it is run. */
#include "lab.h"

static const double HALF_WIDTH = 6;

static const char *random_shape(Lab *lab, GRand *random, double bounciness)
{
    const char *material =
        lab_text(lab, "'density': %g, 'kinetic_friction': %g, 'restitution': %g",
                 pow(10, between(random, -0.5, 0.5)), fmax(between(random, -0.2, 1), 0),
                 g_rand_double(random) < bounciness ? fmin(between(random, 0, 1.2), 1) : 0);
    double width = between(random, 0.15, 0.6);
    double height = between(random, 0.15, 0.6);
    switch (g_rand_int_range(random, 0, 5)) {
    case 0:
        return lab_circle(lab, width / 2, material);
    case 1:
        return lab_box(lab, width, height, material);
    case 2:
        return lab_text(lab, "'type': 'capsule', 'length': %g, 'radius': %g, %s", width / 2, height / 4,
                        material);
    case 3:
        return lab_text(lab, "'type': 'regular', 'sides': %d, 'size': [%g, %g], %s",
                        g_rand_int_range(random, 3, 12), width, height, material);
    default:
        return lab_text(lab,
                        "'type': 'polygon', 'points': [[-0.3, -0.3], [0.3, -0.3], [0.3, -0.1], [-0.1, -0.1], "
                        "[-0.1, 0.3], [-0.3, 0.3]], %s",
                        material);
    }
}

static void add_random_joint(Lab *lab, GRand *random, int b)
{
    static const char *const kinds[] = {"hinge", "weld", "slider", "wheel", "rod", "rope", "spring", "link"};
    int kind = g_rand_int_range(random, 0, G_N_ELEMENTS(kinds));
    const char *rest = kind < 4 ? "'anchor_a': [0.5, 0], 'anchor_b': [-0.5, 0]" : "'anchor_a': [0.05, 0.05]";
    lab_add(lab, kinds[kind], lab_text(lab, "j%d", b), "'a': 'b%d', 'b': 'b%d', %s", b - 1, b, rest);
}

/* Bodies on a grid, inside a closed surface. */
static Lab *random_lab(guint32 seed, int count, bool fast)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    double bounciness = fmax(between(random, -0.5, 1), 0);
    int columns = count > 100 ? 40 : 10;
    double half = count > 100 ? 21 : HALF_WIDTH;
    Lab *lab = lab_new("'quality': '%s'", fast ? "fast" : "precise");
    lab_add_body(
        lab, "walls", vec2(0, 0),
        lab_text(
            lab,
            "'type': 'surface', 'closed': true, 'points': [[%g, 0], [0, -1], [%g, 0], [%g, 60], [%g, 60]]",
            -half, half, half, -half),
        "'motion': 'static'");
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(i % columns - (columns - 1) / 2.0, 1 + row),
                     random_shape(lab, random, bounciness), "'velocity': [%g, %g], 'angular_velocity': %g",
                     between(random, -5, 5), between(random, -5, 5), between(random, -9, 9));
        if (i % columns > 0 && g_rand_int_range(random, 0, 4) == 0)
            add_random_joint(lab, random, i);
    }
    return lab;
}

static void stays_sound(GRand *random)
{
    int count = g_rand_int_range(random, 2, 30);
    bool fast = g_rand_boolean(random);
    g_autoptr(Lab) lab = random_lab(g_rand_int(random), count, fast);
    double lowest = lab_read(lab, "world.energy");
    double scale = lowest + G * lab_read(lab, "world.mass");
    while (lab_step(lab, 3)) {
        double energy = lab_read(lab, "world.energy");
        /* Soft contacts store a little and give it back. */
        g_assert_cmpfloat(energy, <, lowest + (fast ? 0.04 : 0.01) * scale);
        lowest = MIN(lowest, energy);
    }
    for (BodyIndex body = 1; body <= count; body++) {
        Vec2 center = world_body_center(lab_world(lab), body);
        g_assert_cmpfloat(fabs(center.x), <, HALF_WIDTH);
        g_assert_cmpfloat(center.y, >, fabs(center.x) / HALF_WIDTH - 1);
    }
}

/* Each frame is reached by restoring the one before it into a world that has been somewhere else. */
static void resumes_to_the_bit(GRand *random)
{
    g_autoptr(Lab) lab = random_lab(g_rand_int(random), 24, g_rand_boolean(random));
    g_autoptr(World) straight = world_copy(lab_world(lab));
    g_autoptr(World) resumed = world_copy(straight);
    g_autoptr(WorldState) start = world_save_state(straight);
    g_autoptr(WorldState) state = world_save_state(straight);
    for (int step = 0; step < 120; step++) {
        world_step(straight);
        world_restore_state(resumed, start);
        world_restore_state(resumed, state);
        world_step(resumed);
        g_assert_cmphex(world_hash(resumed), ==, world_hash(straight));
        world_state_free(state);
        state = world_save_state(resumed);
    }
}

static void borrowed_bodies_run_the_same(GRand *random)
{
    g_autoptr(Lab) lab = random_lab(g_rand_int(random), 24, g_rand_boolean(random));
    g_autoptr(Scene) scene = scene_copy(simulation_scene(lab_simulation(lab)));
    scene_alter(scene, "b3")->body.shapes[0].material.density *= 2;
    scene_reorder(scene, (const char *const[]){"b9", "b0", NULL});
    g_autoptr(Simulation) fresh = simulation_new(scene);
    g_autoptr(Simulation) borrowing = simulation_new_like(scene, lab_simulation(lab));
    for (int step = 0; step < 90; step++) {
        simulation_step(fresh);
        simulation_step(borrowing);
    }
    g_assert_cmphex(simulation_hash(borrowing), ==, simulation_hash(fresh));
}

static uint64_t hash_of_crowd(guint32 seed, int threads, bool portable)
{
    if (portable)
        g_setenv("CAROM_NO_AVX2", "1", TRUE);
    g_autoptr(Lab) lab = random_lab(seed, 1200, true);
    simulation_set_threads(lab_simulation(lab), threads);
    g_unsetenv("CAROM_NO_AVX2");
    lab_run(lab, 1);
    return world_hash(lab_world(lab));
}

static void same_bits_everywhere(GRand *random)
{
    guint32 seed = g_rand_int(random);
    uint64_t hash = hash_of_crowd(seed, 1, false);
    g_assert_cmphex(hash_of_crowd(seed, 3, false), ==, hash);
    g_assert_cmphex(hash_of_crowd(seed, 2, true), ==, hash);
}

static void runaway_stays_inside(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY);
    lab_add_body(lab, "walls", vec2(0, 0),
                 "'type': 'surface', 'closed': true, 'points': [[-1, -1], [1, -1], [1, 1], [-1, 1]]",
                 "'motion': 'static'");
    lab_add_body(lab, "b", vec2(0, 0), lab_circle(lab, 0.1, "'restitution': 2, " SLICK),
                 "'velocity': [3, 1]");
    Simulation *simulation = lab_simulation(lab);
    for (int step = 0; step < 300; step++) {
        simulation_step(simulation);
        g_assert_true(isfinite(lab_read(lab, "b.speed")));
        g_assert_cmpfloat(fabs(lab_read(lab, "b.x")), <, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/random-scenes/stay-sound", stays_sound, 10);
    lab_add_sweep("/random-scenes/resume-to-the-bit", resumes_to_the_bit, 3);
    lab_add_sweep("/random-scenes/borrowed-bodies-run-the-same", borrowed_bodies_run_the_same, 2);
    lab_add_sweep("/random-scenes/same-bits-everywhere", same_bits_everywhere, 1);
    lab_add_sweep("/random-scenes/runaway-stays-inside", runaway_stays_inside, 1);
    return g_test_run();
}
