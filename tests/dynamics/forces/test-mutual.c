/* Gravitation and Coulomb forces among many bodies, against the sum over all pairs. */
#include "dynamics/forces/mutual.h"
#include "lab.h"

typedef enum {
    LAYOUT_EVEN,
    LAYOUT_CLUSTERED,
    LAYOUT_LINE,
    LAYOUT_ONE_SPOT,
    LAYOUT_COUNT,
} Layout;

/* So short a step that nothing moves, and its mean forces are those of the start. */
#define AN_INSTANT NO_GRAVITY ", 'rate': 1e5, 'gravitational_constant': 1e-12, 'coulomb_constant': 3e-12"

static Vec2 scatter(GRand *random, Layout layout)
{
    Vec2 point = vec2(between(random, -1, 1), between(random, -1, 1));
    if (layout == LAYOUT_CLUSTERED)
        return vec2_add_scaled(vec2(70 * g_rand_int_range(random, 0, 3), 0), point,
                               pow(100, between(random, -0.5, 1)));
    if (layout == LAYOUT_LINE)
        return vec2(500 * point.x, 0);
    return vec2_scale(point, layout == LAYOUT_ONE_SPOT ? 0.04 : 50);
}

static void add_stars(Lab *lab, GRand *random, int count, Layout layout)
{
    for (int i = 0; i < count; i++) {
        Vec2 position = scatter(random, layout);
        lab_add(lab, "particle", lab_text(lab, "p%d", i),
                "'collides': false, 'position': [%.17g, %.17g], 'mass': %g, 'charge': %g", position.x,
                position.y, pow(10, between(random, -1.5, 1.5)), between(random, -10, 10));
    }
}

typedef struct {
    double worst, mean; /* of a force's error, over the sum of the sizes of its parts */
    double energy;      /* the same of the energy */
    double momentum;    /* the net force on all, over the sum of its parts' sizes */
} Errors;

static Errors measure_errors(Lab *lab)
{
    simulation_step(lab_simulation(lab));
    const World *world = lab_world(lab);
    int count = world_body_count(world);
    Errors errors = {0};
    double energy = 0;
    double energy_size = 0;
    Vec2 momentum = {0, 0};
    double momentum_size = 0;
    for (BodyIndex body = 0; body < count; body++) {
        Vec2 exact = {0, 0};
        double size = 0;
        for (BodyIndex other = 0; other < count; other++) {
            Vec2 offset = vec2_sub(world->bodies.items[other].center, world->bodies.items[body].center);
            Vec2 force = mutual_coupling(world, (ClosePass){body, other}, offset).force;
            exact = vec2_add(exact, force);
            size += vec2_length(force);
            double core = body_model(world, body)->size / 2;
            double r = vec2_length(offset);
            double potential = vec2_dot(force, offset) * (r < core ? (3 * core * core / (r * r) - 1) / 2 : 1);
            energy -= other < body ? potential : 0;
            energy_size += other < body ? fabs(potential) : 0;
        }
        Vec2 push = vec2_scale(world->bodies.items[body].velocity, body_model(world, body)->mass);
        double error = vec2_distance(vec2_scale(push, world_parameters(world)->rate), exact) / size;
        errors.worst = MAX(errors.worst, error);
        errors.mean += error / count;
        momentum = vec2_add(momentum, push);
        momentum_size += vec2_length(push);
    }
    errors.energy = fabs(world_interaction_energy(world) - energy) / energy_size;
    errors.momentum = vec2_length(momentum) / momentum_size;
    g_test_message("%d bodies: force %.2g at worst, %.2g in the mean; energy %.2g; momentum %.2g", count,
                   errors.worst, errors.mean, errors.energy, errors.momentum);
    return errors;
}

static Lab *lab_with_any_law(GRand *random)
{
    static const char *const laws[] = {"'gravitation': true", "'coulomb': true",
                                       "'gravitation': true, 'coulomb': true"};
    return lab_new(AN_INSTANT ", 'quality': 'fast', %s",
                   laws[g_rand_int_range(random, 0, G_N_ELEMENTS(laws))]);
}

static void few_are_exact(GRand *random)
{
    g_autoptr(Lab) lab = lab_with_any_law(random);
    add_stars(lab, random, g_rand_boolean(random) ? 1000 : g_rand_int_range(random, 2, 100),
              LAYOUT_CLUSTERED);
    Errors errors = measure_errors(lab);
    g_assert_cmpfloat(errors.worst, <, 1e-11);
    g_assert_cmpfloat(errors.energy, <, 1e-11);
}

static void many_are_near_and_keep_momentum(GRand *random)
{
    for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        g_autoptr(Lab) lab = lab_with_any_law(random);
        add_stars(lab, random, g_rand_int_range(random, 1001, 2000), layout);
        Errors errors = measure_errors(lab);
        g_assert_cmpfloat(errors.worst, <, 2e-3);
        g_assert_cmpfloat(errors.mean, <, 2e-5);
        g_assert_cmpfloat(errors.energy, <, 5e-6);
        g_assert_cmpfloat(errors.momentum, <, 1e-12);
    }
}

static void a_sun_pulls_exactly(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(AN_INSTANT ", 'quality': 'fast', 'gravitation': true");
    add_stars(lab, random, 1200, LAYOUT_EVEN);
    lab_add(lab, "particle", "sun", "'collides': false, 'mass': 1e9, 'position': [%g, 60]",
            between(random, -50, 50));
    g_assert_cmpfloat(measure_errors(lab).worst, <, 1e-8);
}

static void close_passes_are_foreseen(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'gravitation': true, 'gravitational_constant': 1e-6");
    lab_add(lab, "particle", "sun", "'collides': false, 'mass': 1e6, 'position': [0, 1000]");
    lab_add(lab, "particle", "near", "'collides': false, 'position': [0.9, 1000]");
    lab_add(lab, "particle", "far", "'collides': false, 'position': [0, 1001.1]");
    lab_add(lab, "particle", "coming", "'collides': false, 'position': [-5, 1000], 'velocity': [550, 0]");
    lab_add(lab, "particle", "going", "'collides': false, 'position': [0, 995], 'velocity': [0, -550]");
    add_stars(lab, random, g_rand_boolean(random) ? 1500 : 0, LAYOUT_LINE);
    World *world = (World *)lab_world(lab);
    mutual_add_forces(world, false);
    int found = 0;
    for (int i = 0; i < world->forces.close_passes.count; i++) {
        ClosePass pass = world->forces.close_passes.items[i];
        g_assert_cmpint(pass.a, <, pass.b);
        found += pass.a < 5 ? 1 << (5 * pass.a + pass.b) : 0;
    }
    g_assert_cmpint(found, ==, 1 << 1 | 1 << 3);
}

static void a_body_has_few_close_passes(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'gravitation': true, 'gravitational_constant': 1");
    add_stars(lab, random, 100, LAYOUT_ONE_SPOT);
    World *world = (World *)lab_world(lab);
    mutual_add_forces(world, false);
    /* The heaviest four are the lighter in fewer than four pairs. */
    g_assert_cmpint(world->forces.close_passes.count, ==, 96 * 4 + 3 + 2 + 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/mutual/few-are-exact", few_are_exact, 4);
    lab_add_sweep("/mutual/many-are-near-and-keep-momentum", many_are_near_and_keep_momentum, 2);
    lab_add_sweep("/mutual/a-sun-pulls-exactly", a_sun_pulls_exactly, 1);
    lab_add_sweep("/mutual/close-passes-are-foreseen", close_passes_are_foreseen, 4);
    lab_add_sweep("/mutual/a-body-has-few-close-passes", a_body_has_few_close_passes, 1);
    return g_test_run();
}
