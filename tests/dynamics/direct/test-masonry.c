/* Stacks and arches stand or fall as the textbooks say, whatever their size. */
#include "lab.h"

#define AWAKE "'sleep': false"
#define ROUGH "'kinetic_friction': 1"

/* The farthest that a body gets from where it starts. */
static double farthest_move(Lab *lab, const char *id, double duration, double enough)
{
    Vec2 start = lab_position(lab, id);
    double farthest = 0;
    while (farthest < enough && lab_step(lab, duration))
        farthest = MAX(farthest, vec2_distance(start, lab_position(lab, id)));
    return farthest;
}

static void pyramid_bears_a_load(GRand *random)
{
    int rows = g_rand_int_range(random, 3, 24);
    double side = pow(10, between(random, -2, 0.5));
    g_autoptr(Lab) lab = lab_new(AWAKE);
    lab_add_floor(lab, "");
    const char *box = lab_box(lab, side, side, "");
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < rows - row; i++)
            lab_add_body(lab, lab_text(lab, "b%d_%d", row, i),
                         vec2(side * (i + row / 2.0), side * (row + 0.5)), box, "'mass': 1");
    lab_add_body(lab, "load", vec2(side * (rows - 1) / 2, side * (rows + 0.5)), box, "'mass': 1000");
    g_assert_cmpfloat(farthest_move(lab, "load", 1, INFINITY), <, 1e-4 * side);
    g_assert_true(lab_is_exact(lab));
}

static bool arch_stands(int stones, double thickness)
{
    g_autoptr(Lab) lab = lab_new(AWAKE);
    lab_add_floor(lab, ROUGH);
    double inner = 1 - thickness / 2;
    double outer = 1 + thickness / 2;
    for (int i = 0; i < stones; i++) {
        double from = G_PI * i / stones;
        double to = G_PI * (i + 1) / stones;
        const char *shape =
            lab_text(lab,
                     "'type': 'polygon', 'points': [[%.17g, %.17g], [%.17g, %.17g], [%.17g, %.17g], [%.17g, "
                     "%.17g]], " ROUGH,
                     inner * cos(from), inner * sin(from), outer * cos(from), outer * sin(from),
                     outer * cos(to), outer * sin(to), inner * cos(to), inner * sin(to));
        lab_add_body(lab, lab_text(lab, "s%d", i), vec2(0, 0), shape, "%s", "");
    }
    return farthest_move(lab, lab_text(lab, "s%d", stones / 2), 6, 0.01) < 0.01;
}

/* A round arch needs a thickness of 0.1075 radii (Heyman 1969). */
static void arch_needs_its_thickness(GRand *random)
{
    int stones = 4 * g_rand_int_range(random, 7, 14);
    g_assert_true(arch_stands(stones, 0.111));
    g_assert_false(arch_stands(stones, 0.103));
}

static bool books_stand(int count, double share)
{
    g_autoptr(Lab) lab = lab_new(AWAKE);
    lab_add_body(lab, "table", vec2(-2, -0.5), lab_box(lab, 4, 1, ROUGH), "'motion': 'static'");
    double edge = 0;
    for (int i = 0; i < count; i++) {
        edge += share / (2 * (count - i));
        lab_add_body(lab, lab_text(lab, "b%d", i), vec2(edge - 0.5, 0.1 * i + 0.05),
                     lab_box(lab, 1, 0.1, ROUGH), "%s", "");
    }
    return farthest_move(lab, lab_text(lab, "b%d", count - 1), 10, 0.01) < 0.01;
}

static void books_overhang_by_the_harmonic_series(GRand *random)
{
    int count = g_rand_int_range(random, 4, 50);
    g_assert_true(books_stand(count, 0.98));
    g_assert_false(books_stand(count, 1.02));
}

/* Each impact keeps (1 − 1.5 sin²α)² of the energy of rocking (Housner 1963). */
static void block_rocks(GRand *random)
{
    double half_width = between(random, 0.15, 0.3);
    double slimness = atan(half_width);
    double reach = hypot(half_width, 1);
    double lean = 0.2 * slimness;
    g_autoptr(Lab) lab = lab_new(AWAKE);
    lab_add_floor(lab, ROUGH);
    lab_add_body(lab, "b", vec2(half_width - reach * sin(lean), reach * cos(lean)),
                 lab_box(lab, 2 * half_width, 2, ROUGH), "'mass': 1, 'angle': %.17g", lean - slimness);
    double before = lab_read(lab, "b.energy") - G;
    while (lab_read(lab, "b.angle") < 0.1 * slimness)
        g_assert_true(lab_step(lab, 3));
    assert_within_share(lab_read(lab, "b.energy") - G, before * pow(1 - 1.5 * pow(sin(slimness), 2), 2),
                        0.005);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/masonry/laden-pyramid", pyramid_bears_a_load, 4);
    lab_add_sweep("/masonry/arch", arch_needs_its_thickness, 2);
    lab_add_sweep("/masonry/overhang", books_overhang_by_the_harmonic_series, 2);
    lab_add_sweep("/masonry/rocking-block", block_rocks, 4);
    return g_test_run();
}
