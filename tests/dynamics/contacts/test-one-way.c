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
    "{'type': 'box', 'size': [1, 0.02], 'offset': [0, 0.49]}, {'type': 'box', 'size': [0.02, 0.98], "
    "'offset': [0, -0.01]}",
};

/* One whose lowest point gets clear lands on top. Any other falls back as if nothing were there. */
static void jump_through(GRand *random)
{
    bool clears = g_rand_boolean(random);
    double lowest_at_apex = clears ? between(random, 0.02, 1) : between(random, -0.9, -0.03);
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

/* It comes from the side, with its centre lower than the ledge and its head higher. */
static void end_lets_a_head_by(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    add_ledge(lab, random, "ledge", 0);
    double speed = between(random, 1, 4) * (g_rand_boolean(random) ? 1 : -1);
    lab_add(lab, "body", "b",
            "'position': [%g, %.17g], 'velocity': [%.17g, 0], 'shapes': [{'type': 'circle', 'radius': 0.15, "
            "'offset': [0, 0.35]}, {'type': 'circle', 'radius': 0.15, 'offset': [0, -0.35]}]",
            speed > 0 ? -4.5 : 12.5, between(random, -0.5, -0.22), speed);
    lab_run(lab, 2);
    assert_near(lab_read(lab, "b.vx"), speed, 1e-9);
    assert_near(lab_read(lab, "b.angle"), 0, 1e-9);
}

static void sinking_ledge_leaves_a_box_standing(GRand *random)
{
    g_autoptr(Lab) lab = lab_new("'quality': '%s'", any_quality(random));
    lab_add_floor(lab, "");
    lab_add_body(lab, "ledge", vec2(0, 1.5), "'type': 'surface', 'points': [[-2, 0], [0, 0], [2, 0]]",
                 "'motion': 'kinematic', 'velocity': [0, %g]", -between(random, 1, 2));
    lab_add_body(lab, "b", vec2(between(random, -1, 1), 0.5), lab_box(lab, 1, 1, ""), "'mass': 1");
    while (lab_step(lab, 2))
        assert_near(lab_read(lab, "b.y"), 0.5, 0.003);
}

/* It flies at a corner from outside, is not turned by it, and cannot leave again. */
static void enters_a_room_by_its_corner(GRand *random)
{
    int corners = g_rand_int_range(random, 3, 8);
    g_autoptr(GString) points = g_string_new("[4, 0]");
    for (int i = 1; i < corners; i++)
        g_string_append_printf(points, ", [%.17g, %.17g]", 4 * cos(2 * G_PI * i / corners),
                               4 * sin(2 * G_PI * i / corners));
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    lab_add_body(lab, "room", vec2(0, 0),
                 lab_text(lab, "'type': 'surface', 'closed': true, 'points': [%s]", points->str),
                 "'motion': 'static'");
    lab_add(lab, "body", "b", "'position': [5.5, %.17g], 'angle': %.17g, 'velocity': [-5, 0], 'shapes': [%s]",
            between(random, -0.5, 0.5), between(random, 0, 6),
            jumpers[g_rand_int_range(random, 0, G_N_ELEMENTS(jumpers))]);
    lab_run(lab, 1);
    assert_near(lab_read(lab, "b.vx"), -5, 1e-9);
    while (lab_step(lab, 3))
        g_assert_cmpfloat(vec2_length(lab_position(lab, "b")), <, 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/one-way/jump-through", jump_through, 400);
    lab_add_sweep("/one-way/lower-ledge-still-holds", lower_ledge_still_holds, 12);
    lab_add_sweep("/one-way/table-rests-astride", table_rests_astride, 6);
    lab_add_sweep("/one-way/end-lets-a-head-by", end_lets_a_head_by, 40);
    lab_add_sweep("/one-way/sinking-ledge-leaves-a-box-standing", sinking_ledge_leaves_a_box_standing, 10);
    lab_add_sweep("/one-way/enters-a-room-by-its-corner", enters_a_room_by_its_corner, 60);
    return g_test_run();
}
