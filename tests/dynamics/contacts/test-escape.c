/* A body that starts inside a whole of several pieces comes out by the nearest way. */
#include "lab.h"

typedef enum {
    BLOCK_TILES,
    BLOCK_OVERLAPPING_TILES,
    BLOCK_COMPOUND,
    BLOCK_CONCAVE,
    BLOCK_COUNT,
} Block;

/* 8 m wide and 4 m deep, with the middle of its top at the origin, and then turned. */
static void add_block(Lab *lab, Block kind, double tile, double angle)
{
    if (kind == BLOCK_CONCAVE) {
        lab_add_body(lab, "block", vec2(0, 0),
                     "'type': 'polygon', 'points': [[-4, 0], [-4, -4], [-2, -3.8], [-1, -4], [0, -3.8], [1, "
                     "-4], [2, -3.8], [4, -4], [4, 0]]",
                     "'motion': 'static', 'angle': %.17g", angle);
        return;
    }
    g_autoptr(GString) shapes = g_string_new(NULL);
    const char *box = lab_box(lab, kind == BLOCK_OVERLAPPING_TILES ? 1.2 * tile : tile, tile, "");
    for (int row = 0; row < 4 / tile; row++) {
        for (int column = 0; column < 8 / tile; column++) {
            Vec2 center = {-4 + (column + 0.5) * tile, -(row + 0.5) * tile};
            if (kind == BLOCK_COMPOUND)
                g_string_append_printf(shapes, "%s{%s, 'offset': [%g, %g]}", shapes->len > 0 ? ", " : "", box,
                                       center.x, center.y);
            else
                lab_add_body(lab, lab_text(lab, "t%d_%d", row, column),
                             rotation_apply(rotation_from_angle(angle), center), box,
                             "'motion': 'static', 'angle': %.17g", angle);
        }
    }
    if (kind == BLOCK_COMPOUND)
        lab_add(lab, "body", "block", "'mass': 1e9, 'gravity_scale': 0, 'angle': %.17g, 'shapes': [%s]",
                angle, shapes->str);
}

static void rises_straight_out(GRand *random)
{
    double angle = g_rand_boolean(random) ? 0 : between(random, -3, 3);
    Rotation turn = rotation_from_angle(angle);
    Vec2 gravity = rotation_apply(turn, vec2(0, -G));
    g_autoptr(Lab) lab =
        lab_new("'quality': '%s', 'gravity': [%.17g, %.17g]", any_quality(random), gravity.x, gravity.y);
    add_block(lab, g_rand_int_range(random, 0, BLOCK_COUNT), 0.25 * (1 << g_rand_int_range(random, 0, 3)),
              angle);

    const char *shapes[] = {
        lab_box(lab, 0.6, 0.6, ""), lab_circle(lab, 0.3, ""),
        "'type': 'capsule', 'length': 0.5, 'radius': 0.3",
        "'type': 'polygon', 'points': [[-0.6, -0.3], [0.6, -0.3], [0.6, 0.3], [0, 0.1], [-0.6, 0.3]]"};
    Vec2 start = {g_rand_boolean(random) ? 0 : between(random, -1, 1), between(random, -1.3, 0.25)};
    lab_add_body(lab, "b", rotation_apply(turn, start),
                 shapes[g_rand_int_range(random, 0, G_N_ELEMENTS(shapes))], "'angle': %.17g", angle);
    while (lab_step(lab, 6))
        g_assert_cmpfloat(lab_read(lab, "b.speed"), <, 3.5);
    Vec2 end = rotation_unapply(turn, lab_position(lab, "b"));
    assert_near(end.y, 0.3, 0.005);
    /* At `fast` an overlap parts by speed, and a ball may roll on with what is left of it. */
    if (world_parameters(lab_world(lab))->quality == QUALITY_PRECISE)
        assert_near(end.x, start.x, 0.15);
}

static void leaves_by_the_nearest_side(GRand *random)
{
    static const struct {
        Vec2 start, way;
    } cases[] = {{{3, -2}, {1, 0}}, {{-3, -2}, {-1, 0}}, {{0, -3}, {0, -1}}, {{1, -1}, {0, 1}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
        add_block(lab, BLOCK_TILES, 1, 0);
        lab_add_body(lab, "b", cases[i].start, lab_box(lab, 0.8, 0.8, ""), "'mass': 1");
        Vec2 moved = {0, 0};
        while (vec2_dot(moved, cases[i].way) < 1.39) {
            g_assert_true(lab_step(lab, 5));
            moved = vec2_sub(lab_position(lab, "b"), cases[i].start);
            assert_near(vec2_cross(moved, cases[i].way), 0,
                        world_parameters(lab_world(lab))->quality == QUALITY_PRECISE ? 0.02 : 0.06);
        }
    }
}

/* No move without a turn frees it inside the corridor, and it must not be led through the wall. */
static void wedged_plank_stays_in_its_corridor(GRand *random)
{
    g_autoptr(Lab) lab = lab_new(NO_GRAVITY ", 'quality': '%s'", any_quality(random));
    for (int i = -10; i < 10; i++)
        for (int side = -1; side <= 1; side += 2)
            lab_add_body(lab, lab_text(lab, "t%d_%d", i + 10, side + 1), vec2(i, side),
                         lab_box(lab, 1, 1, ""), "'motion': 'static'");
    lab_add_body(lab, "b", vec2(between(random, 0, 1), 0), lab_box(lab, 2, 0.3, ""), "'angle': 0.45");
    while (lab_step(lab, 1))
        assert_near(lab_read(lab, "b.y"), 0, 0.36);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    lab_add_sweep("/escape/rises-straight-out", rises_straight_out, 40);
    lab_add_sweep("/escape/leaves-by-the-nearest-side", leaves_by_the_nearest_side, 6);
    lab_add_sweep("/escape/wedged-plank-stays-in-its-corridor", wedged_plank_stays_in_its_corridor, 40);
    return g_test_run();
}
