/* Outlines, hulls, convex parts, distances and rays. */
#include "geometry/outline.h"
#include "geometry/shape.h"
#include "samples.h"

#define CHECK(where, ...) \
    outline_check((Vec2[]){__VA_ARGS__}, sizeof((Vec2[]){__VA_ARGS__}) / sizeof(Vec2), where)

static GArray *points_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Vec2));
}

static void add_point(GArray *points, double x, double y)
{
    Vec2 point = {x, y};
    g_array_append_val(points, point);
}

static void test_faults(void)
{
    Vec2 where;
    g_assert_cmpint(CHECK(NULL, {0, 0}, {10, 10}, {5, 5}, {3, 3}), ==, OUTLINE_COLLINEAR);
    g_assert_cmpint(CHECK(NULL, {0, 0}, {0.1, 0.3}, {0.3, 0.9}), ==, OUTLINE_COLLINEAR);
    g_assert_cmpint(CHECK(NULL, {0, 0}, {1, 0}, {1, 0}, {0, 0}), ==, OUTLINE_TOO_FEW_POINTS);
    g_assert_cmpint(CHECK(&where, {0, 0}, {2, 2}, {2, 0}, {0, 2}), ==, OUTLINE_CROSSES_ITSELF);
    assert_near_point(where, vec2(1, 1), 1e-15);
    g_assert_cmpint(CHECK(&where, {0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}), ==, OUTLINE_CROSSES_ITSELF);
    assert_near_point(where, vec2(2, 0), 0);
    g_assert_cmpint(CHECK(NULL, {0, 0}, {4, 0}, {2, 0}, {2, 2}), ==, OUTLINE_CROSSES_ITSELF);
    g_assert_cmpint(CHECK(NULL, {0, 0}, {1, 0}, {1, 0}, {2, 0}, {0, 1}, {1e-16, 0}), ==, OUTLINE_SOUND);
}

static void test_outline_is_anticlockwise_without_repeats(void)
{
    g_autoptr(GArray) points = points_new();
    g_array_append_vals(points, (Vec2[]){{0, 0}, {0, 1}, {0, 1}, {2, 0}, {0, 0}}, 5);
    g_autoptr(GArray) outline = points_new();
    shape_append_outline(&(Shape){.kind = SHAPE_POLYGON, .points = points, .offset = {5, 0}}, outline);
    g_assert_cmpuint(outline->len, ==, 3);
    g_assert_cmpfloat(outline_signed_area((Vec2 *)outline->data, 3), ==, 1);
    assert_near_point(g_array_index(outline, Vec2, 0), vec2(7, 0), 0);
}

static void test_distance_and_bounds(void)
{
    Shape capsule = {.kind = SHAPE_CAPSULE, .length = 2, .radius = 0.5, .angle = G_PI_2};
    g_assert_cmpfloat_with_epsilon(shape_distance(&capsule, vec2(0, 2)), 0.5, 1e-15);
    g_assert_cmpfloat_with_epsilon(shape_distance(&capsule, vec2(0, 0)), -0.5, 1e-15);
    assert_near_point(shape_bounds(&capsule, pose_make(vec2(1, 0), 0)).high, vec2(1.5, 1.5), 1e-15);
    Shape diamond = {.kind = SHAPE_REGULAR, .sides = 4, .size = {2, 2}};
    g_assert_cmpfloat_with_epsilon(shape_distance(&diamond, vec2(0, 0)), -sqrt(0.5), 1e-15);

    g_autoptr(GArray) points = points_new();
    g_array_append_vals(points, (Vec2[]){{0, 4}, {0, 0}, {4, 0}, {4, 4}}, 4);
    Shape cup = {.kind = SHAPE_SURFACE, .points = points};
    g_assert_cmpfloat(shape_distance(&cup, vec2(2, 3.5)), ==, 2);
    cup.closed = true;
    g_assert_cmpfloat(shape_distance(&cup, vec2(2, 3.5)), ==, 0.5);
}

static void assert_strictly_convex(const Vec2 *points, int count)
{
    g_assert_cmpint(count, >=, 3);
    for (int i = 0; i < count; i++) {
        Vec2 corner = points[(i + 1) % count];
        g_assert_cmpfloat(vec2_cross(vec2_sub(corner, points[i]), vec2_sub(points[(i + 2) % count], corner)),
                          >, 0);
    }
}

static void test_hull(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 200; round++) {
        Vec2 points[40], normals[40];
        for (int i = 0; i < 40; i++)
            points[i] = round % 2 ? random_point(random, 1) : pose_on_grid(random).position;
        g_autoptr(GArray) hull = points_new();
        outline_append_hull(points, 40, hull);
        Convex convex = {(Vec2 *)hull->data, normals, (int)hull->len, 1e-12};
        assert_strictly_convex(convex.points, convex.count);
        convex_compute_normals(convex.points, convex.count, normals);
        for (int i = 0; i < 40; i++)
            g_assert_true(convex_contains(&convex, points[i]));
    }
}

/* Convex parts that lie inside the outline and add up to its area must tile it. Returns their number. */
static guint assert_tiled(GArray *points, double angle)
{
    g_assert_cmpint(outline_check((Vec2 *)points->data, (int)points->len, NULL), ==, OUTLINE_SOUND);
    Shape shape = {.kind = SHAPE_POLYGON, .points = points, .angle = angle};
    g_autoptr(GArray) corners = points_new();
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(int));
    shape_append_parts(&shape, corners, counts);

    double area = 0;
    const Vec2 *part = (Vec2 *)corners->data;
    for (guint i = 0; i < counts->len; i++) {
        int count = g_array_index(counts, int, i);
        assert_strictly_convex(part, count);
        area += outline_signed_area(part, count);
        if (i < 30)
            g_assert_cmpfloat(
                shape_distance(&shape, vec2_lerp(part[1], vec2_lerp(part[0], part[2], 0.5), 0.5)), <, 0);
        part += count;
    }
    g_assert_cmpfloat_with_epsilon(area, fabs(outline_signed_area((Vec2 *)points->data, (int)points->len)),
                                   1e-9);
    return counts->len;
}

static void test_few_parts(void)
{
    g_autoptr(GArray) ell = points_new();
    g_array_append_vals(ell, (Vec2[]){{0, 0}, {2, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}, 7);
    g_assert_cmpuint(assert_tiled(ell, 0), ==, 2);
    g_autoptr(GArray) cup = points_new();
    g_array_append_vals(cup, (Vec2[]){{0, 0}, {0, 4}, {1, 4}, {1, 1}, {3, 1}, {3, 4}, {4, 4}, {4, 0}}, 8);
    g_assert_cmpuint(assert_tiled(cup, 1), ==, 3);
    g_autoptr(GArray) round = points_new();
    for (int i = 0; i < 1000; i++)
        add_point(round, cos(G_PI * i / 500), sin(G_PI * i / 500));
    g_assert_cmpuint(assert_tiled(round, 0), ==, 1);
}

static void test_stars(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GArray) points = points_new();
        int count = round == 0 ? 3000 : g_rand_int_range(random, 4, 60);
        for (int i = 0; i < count; i++) {
            double radius = g_rand_double_range(random, 0.2, 2), angle = 2 * G_PI * i / count;
            add_point(points, radius * cos(angle), radius * sin(round % 2 ? angle : -angle));
        }
        assert_tiled(points, 0);
    }
}

/* Steps on a grid put many corners on one line, exactly or, once turned, within rounding. */
static void test_staircases(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int round = 0; round < 500; round++) {
        g_autoptr(GArray) points = points_new();
        for (int side = -1; side <= 1; side += 2) {
            for (int i = -5; i < 5; i++) {
                int height = side * g_rand_int_range(random, 1, 4);
                add_point(points, side * i, height);
                add_point(points, side * (i + 1), height);
            }
        }
        Rotation turn = rotation_from_angle(round % 2 ? round : 0);
        for (guint i = 0; i < points->len; i++)
            g_array_index(points, Vec2, i) = rotation_apply(turn, g_array_index(points, Vec2, i));
        assert_tiled(points, 0);
    }
}

static void test_rays(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    Sample sample;
    for (int round = 0; round < 3000; round++) {
        sample_any(&sample, random, 1);
        Convex convex = sample_convex(&sample), grown = convex;
        grown.radius += 1e-9;
        Vec2 from = random_point(random, 2), to = random_point(random, 2);
        RayHit hit = {.fraction = 1};
        bool hits = convex_ray_cast(&convex, from, to, &hit);
        if (convex_contains(&convex, from)) {
            g_assert_false(hits);
            continue;
        }
        for (int i = 0; i < 50; i++)
            g_assert_false(convex_contains(&convex, vec2_lerp(from, to, hit.fraction * i / 50)));
        if (hits) {
            Vec2 point = vec2_lerp(from, to, hit.fraction);
            g_assert_true(convex_contains(&grown, point));
            g_assert_false(convex_contains(&grown, vec2_add_scaled(point, hit.normal, 1.1e-9)));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/faults", test_faults);
    g_test_add_func("/outline/anticlockwise-without-repeats", test_outline_is_anticlockwise_without_repeats);
    g_test_add_func("/outline/hull", test_hull);
    g_test_add_func("/shape/distance-and-bounds", test_distance_and_bounds);
    g_test_add_func("/parts/few", test_few_parts);
    g_test_add_func("/parts/stars", test_stars);
    g_test_add_func("/parts/staircases", test_staircases);
    g_test_add_func("/convex/rays", test_rays);
    return g_test_run();
}
