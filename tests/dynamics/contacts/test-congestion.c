/* Many bodies on one spot. */
#include "lab.h"

static void add_particles(Lab *lab, int count, const char *members)
{
    for (int i = 0; i < count; i++)
        lab_add(lab, "particle", lab_text(lab, "p%d", i), "'position': [0, 1], 'radius': 0.1%s", members);
}

static void one_spot_stays_calm(GRand *random)
{
    int count = g_rand_int_range(random, 200, 600);
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_floor(lab, "");
    add_particles(lab, count, "");
    lab_add_body(lab, "apart", vec2(5, 0.5), lab_box(lab, 1, 1, ""), "'mass': 1");
    lab_add_body(lab, "on-top", vec2(5, 2), lab_box(lab, 1, 1, ""), "'mass': 1");
    while (lab_step(lab, 1)) {
        g_assert_cmpint(world_cost(lab_world(lab)).pairs, <=, count + 2);
        g_assert_cmpfloat(lab_read(lab, "world.error"), >, 1);
    }
    assert_near(lab_read(lab, "p7.y"), 0.1, 0.005);
    assert_near(lab_read(lab, "on-top.y"), 1.5, 0.01);
    g_assert_cmpfloat(lab_read(lab, "p7.error"), >, 1);
    g_assert_cmpfloat(lab_read(lab, "on-top.error"), <=, 1);
}

static void those_that_ignore_each_other_are_not_congested(GRand *random)
{
    const char *const members[] = {", 'collides': false", ", 'group': -1", ", 'mask': 0", ", 'pinned': true"};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
        add_particles(lab, 300, members[i]);
        lab_run(lab, 0.2);
        g_assert_cmpint(world_cost(lab_world(lab)).pairs, ==, 0);
        g_assert_cmpfloat(lab_read(lab, "world.error"), <=, 1);
    }
}

static void sensors_on_one_spot(GRand *random)
{
    const int counts[] = {70, 520};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
        for (int k = 0; k < counts[i]; k++)
            lab_add_body(lab, lab_text(lab, "s%d", k), vec2(0, 0), lab_box(lab, 1, 1, "'sensor': true"),
                         "'mass': 1");
        lab_add_body(lab, "visitor", vec2(0, 0), lab_circle(lab, 0.1, ""), "'mass': 1");
        lab_run(lab, 0.02);
        int among_them = i == 0 ? counts[i] * (counts[i] - 1) / 2 : 0;
        g_assert_cmpint(world_cost(lab_world(lab)).pairs, ==, counts[i] + among_them);
        g_assert_cmpint(lab_read(lab, "world.error") > 1, ==, i == 1);
    }
}

/* After every step, the lab's validator compares the pairs with those of a plain search. */
static void filters_lose_no_pair(GRand *random)
{
    static const char *const motions[] = {"dynamic", "kinematic", "static"};
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': 'fast'");
    int bodies = 0;
    for (int sort = g_rand_int_range(random, 1, 4); sort > 0; sort--) {
        const char *filter =
            lab_text(lab, "'category': %d, 'mask': %d, 'group': %d, 'sensor': %s",
                     g_rand_int_range(random, 0, 4), g_rand_int_range(random, 0, 4),
                     g_rand_int_range(random, -1, 2), g_rand_int_range(random, 0, 4) ? "false" : "true");
        const char *motion = motions[g_rand_int_range(random, 0, G_N_ELEMENTS(motions))];
        for (int i = 0; i < 5; i++)
            lab_add_body(lab, lab_text(lab, "b%d", bodies++),
                         vec2(between(random, 0, 3), between(random, 0, 1)), lab_circle(lab, 0.4, filter),
                         "'motion': '%s', 'velocity': [%g, 0]", motion, between(random, -5, 5));
    }
    while (lab_step(lab, 0.2))
        g_assert_cmpfloat(lab_read(lab, "world.error"), ==, 0);
}

static int count_pairs(const World *world, BodyIndex a, BodyIndex b)
{
    int count = 0;
    for (int i = 0; i < world_contact_count(world); i++) {
        ContactReport contact = world_contact(world, i);
        count += MIN(contact.body_a, contact.body_b) == a && MAX(contact.body_a, contact.body_b) == b;
    }
    return count;
}

static bool is_congested(const World *world, BodyIndex body)
{
    return world_body_accuracy(world, body).shortfall == SHORTFALL_CONGESTED;
}

/* Two that overlap have one pair, or both are reported. A copy made on the way keeps step. */
static void pairs_return_as_a_cloud_spreads(GRand *random)
{
    const int count = 90;
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': 'fast'");
    for (int i = 0; i < count; i++)
        lab_add(lab, "particle", lab_text(lab, "p%d", i), "'radius': 0.1, 'velocity': [%g, %g]",
                between(random, -1, 1), between(random, -1, 1));
    lab_run(lab, 0.03);
    g_assert_cmpfloat(lab_read(lab, "world.error"), >, 1);
    g_autoptr(Simulation) copy = simulation_copy(lab_simulation(lab));
    while (lab_step(lab, 0.25)) {
        const World *world = lab_world(lab);
        for (BodyIndex a = 0; a < count; a += 7)
            for (BodyIndex b = a + 1; b < count; b++)
                if (vec2_distance(world_body_center(world, a), world_body_center(world, b)) < 0.2 &&
                    !(is_congested(world, a) && is_congested(world, b)))
                    g_assert_cmpint(count_pairs(world, a, b), ==, 1);
        simulation_step(copy);
        g_assert_cmphex(simulation_hash(copy), ==, simulation_hash(lab_simulation(lab)));
    }
    g_assert_cmpfloat(lab_read(lab, "world.error"), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/congestion/one-spot-stays-calm", one_spot_stays_calm, 3);
    lab_add_sweep("/congestion/those-that-ignore-each-other", those_that_ignore_each_other_are_not_congested,
                  2);
    lab_add_sweep("/congestion/pairs-return-as-a-cloud-spreads", pairs_return_as_a_cloud_spreads, 3);
    lab_add_sweep("/congestion/sensors-on-one-spot", sensors_on_one_spot, 1);
    lab_add_sweep("/congestion/filters-lose-no-pair", filters_lose_no_pair, 300);
    return g_test_run();
}
