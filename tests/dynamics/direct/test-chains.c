/* Long chains keep their length. They keep their energy too, or else Carom says that they did not. */
#include "lab.h"

/* Particles p0 to p`links` in a line from the origin, where the first is pinned. */
static Lab *rope(int links, double length, double angle, double load)
{
    Lab *lab = lab_new("'sleep': false");
    for (int i = 0; i <= links; i++) {
        double reach = length * i / links;
        lab_add(lab, "particle", lab_text(lab, "p%d", i),
                "'position': [%.17g, %.17g], 'mass': %g, 'collides': false, 'pinned': %s", reach * cos(angle),
                reach * sin(angle), i == links ? load : 0.01, i == 0 ? "true" : "false");
        if (i > 0)
            lab_add(lab, "rod", lab_text(lab, "j%d", i), "'a': 'p%d', 'b': 'p%d'", i - 1, i);
    }
    return lab;
}

/* Bars p1 to p`links` in a level line, the first joined to the world at the origin. */
static Lab *bars(const char *joint, int links, double length, double load)
{
    Lab *lab = lab_new("'sleep': false");
    double half = length / links / 2;
    for (int i = 1; i <= links; i++) {
        lab_add_body(lab, lab_text(lab, "p%d", i), vec2((2 * i - 1) * half, 0),
                     lab_box(lab, 2 * half, half / 4, ""), "'mass': %g", i == links ? load : 0.1);
        lab_add(lab, joint, lab_text(lab, "j%d", i), "%s, 'b': 'p%d', 'anchor_b': [%.17g, 0]",
                i > 1 ? lab_text(lab, "'a': 'p%d', 'anchor_a': [%.17g, 0]", i - 1, half)
                      : "'anchor_a': [0, 0]",
                i, -half);
    }
    return lab;
}

/* Returns whether every step was exact. */
static bool swing(Lab *lab, int links, double length, double duration)
{
    const char *tip = lab_text(lab, "p%d", links);
    double start = lab_read(lab, "world.energy");
    double leeway = 0.005 * lab_read(lab, "world.mass") * G * length;
    bool exact = true;
    while (lab_step(lab, duration)) {
        exact &= lab_is_exact(lab);
        double gain = lab_read(lab, "world.energy") - start;
        g_assert_cmpfloat(exact ? fabs(gain) : gain, <, leeway);
        g_assert_cmpfloat(vec2_length(lab_position(lab, tip)), <, 1.001 * length);
    }
    return exact;
}

static void long_rope_swings_exactly(void)
{
    g_autoptr(Lab) lab = rope(1000, 10, -1.3, 0.01);
    g_assert_true(swing(lab, 1000, 10, 0.5));
}

static void whip_cracks_exactly(GRand *random)
{
    int links = g_rand_int_range(random, 20, 60);
    g_autoptr(Lab) lab = rope(links, 2, between(random, -0.2, 0), 0.01);
    g_assert_true(swing(lab, links, 2, 1.5));
}

/* Such loads make the light links shake faster than any island can afford to follow. */
static void overloaded_chain_is_damped_and_says_so(GRand *random)
{
    int links = g_rand_int_range(random, 100, 300);
    double load = pow(10, between(random, 3.5, 5));
    g_autoptr(Lab) lab = g_rand_boolean(random) ? rope(links, 1, 0, load) : bars("hinge", links, 1, load);
    g_assert_false(swing(lab, links, 1, 0.7));
    g_assert_cmpint(world_body_accuracy(lab_world(lab), links - 1).method, ==, METHOD_DIRECT);
}

static void cantilever_holds(GRand *random)
{
    int links = g_rand_int_range(random, 2, 200);
    g_autoptr(Lab) lab = bars("weld", links, 10, 0.1);
    lab_run(lab, 0.5);
    assert_near(lab_read(lab, lab_text(lab, "p%d.y", links)), 0, 1e-4);
    assert_within_share(fabs(lab_read(lab, "j1.torque")), 0.1 * links * G * 5, 1e-3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chains/long-rope", long_rope_swings_exactly);
    lab_add_sweep("/chains/whip", whip_cracks_exactly, 2);
    lab_add_sweep("/chains/overloaded", overloaded_chain_is_damped_and_says_so, 3);
    lab_add_sweep("/chains/cantilever", cantilever_holds, 3);
    return g_test_run();
}
