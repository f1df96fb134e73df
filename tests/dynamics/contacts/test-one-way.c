/* One-sided surfaces judge a whole body. */
#include "lab.h"

typedef enum {
    LEDGE_ONE_SEGMENT,
    LEDGE_MANY_SEGMENTS,
    LEDGE_TILES,
    LEDGE_COUNT,
} Ledge;

/* From x = -4 to 12. */
static void add_ledge(Lab *lab, GRand *random, const char *id, double y)
{
    Ledge kind = g_rand_int_range(random, 0, LEDGE_COUNT);
    int segments = kind == LEDGE_ONE_SEGMENT ? 1 : g_rand_int_range(random, 10, 120);
    double length = 16.0 / segments;
    g_autoptr(GString) points = g_string_new("[-4, 0]");
    for (int i = 0; i < segments; i++) {
        g_string_append_printf(points, ", [%.17g, 0]", -4 + (i + 1) * length);
        if (kind == LEDGE_TILES)
            lab_add_body(lab, lab_text(lab, "%s%d", id, i), vec2(-4 + i * length, y),
                         lab_text(lab, "'type': 'surface', 'points': [[0, 0], [%.17g, 0]]", length),
                         "'motion': 'static'");
    }
    if (kind != LEDGE_TILES)
        lab_add_body(lab, id, vec2(0, y), lab_text(lab, "'type': 'surface', 'points': [%s]", points->str),
                     "'motion': 'static'");
}

/* Each is 1 m tall, about its origin. */
static const char *const jumpers[] = {
    "{'type': 'box', 'size': [0.5, 1]}",
    "{'type': 'circle', 'radius': 0.5}",
    "{'type': 'polygon', 'points': [[-0.1, -0.5], [0.1, -0.5], [0.1, 0.3], [0.6, 0.3], [0.6, 0.5], [-0.6, "
    "0.5], [-0.6, 0.3], [-0.1, 0.3]]}",
    "{'type': 'circle', 'radius': 0.2, 'offset': [0, 0.3]}, {'type': 'box', 'size': [0.4, 0.6], 'offset': "
    "[0, -0.2]}",
    "{'type': 'box', 'size': [1, 0.3], 'offset': [0.4, 0.35]}, {'type': 'box', 'size': [1, 0.7], 'offset': "
    "[-0.4, -0.15]}",
};

/* One whose lowest point gets clear lands on top. Any other falls back as if nothing were there. */
static void jump_through(GRand *random)
{
    bool clears = g_rand_boolean(random);
    double lowest_at_apex = clears ? between(random, 0.02, 1) : between(random, -0.9, -0.12);
    double speed = sqrt(2 * G * (lowest_at_apex + 1.5)), drift = between(random, -1.5, 4);
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    add_ledge(lab, random, "ledge", 0);
    lab_add(lab, "body", "b",
            "'position': [0, -1], 'velocity': [%.17g, %.17g], 'lock_rotation': true, 'shapes': [%s]", drift,
            speed, jumpers[g_rand_int_range(random, 0, G_N_ELEMENTS(jumpers))]);
    lab_run(lab, 2);
    if (clears) {
        assert_near(lab_read(lab, "b.y"), 0.5, 0.005);
    } else {
        assert_near(lab_read(lab, "b.y"), -1 + 2 * speed - 2 * G, 1e-6);
        assert_near(lab_read(lab, "b.x"), 2 * drift, 1e-6);
    }
}

/* Its head is through the upper ledge while it lands on the lower one. */
static void lower_ledge_still_holds(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    add_ledge(lab, random, "lower", 0);
    add_ledge(lab, random, "upper", 0.7);
    lab_add_body(lab, "b", vec2(0, 0.5), lab_box(lab, 0.5, 1, SLICK),
                 "'velocity': [2, 2], 'lock_rotation': true");
    lab_run(lab, 2);
    assert_near(lab_read(lab, "b.y"), 0.5, 0.005);
    assert_near(lab_read(lab, "b.x"), 4, 0.01);
}

/* Its legs hang lower than the ledge, but on either side of it. */
static void table_rests_astride(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_body(lab, "ledge", vec2(0, 0), "'type': 'surface', 'points': [[-0.5, 0], [0, 0], [0.5, 0]]",
                 "'motion': 'static'");
    lab_add_body(lab, "b", vec2(0, -0.5),
                 "'type': 'polygon', 'points': [[-1, -1], [-0.8, -1], [-0.8, 0], [0.8, 0], [0.8, -1], [1, "
                 "-1], [1, 0.2], [-1, 0.2]]",
                 "'velocity': [0, %g]", between(random, 3.3, 6));
    lab_run(lab, 2);
    assert_near(lab_read(lab, "b.y"), 0, 0.005);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/one-way/jump-through", jump_through, 200);
    lab_add_sweep("/one-way/lower-ledge-still-holds", lower_ledge_still_holds, 12);
    lab_add_sweep("/one-way/table-rests-astride", table_rests_astride, 6);
    return g_test_run();
}
