/* GJK and EPA against brute force, and the promises of their trace. */
#include "collision/separation.h"
#include "collision/trace.h"
#include "samples.h"

#include <string.h>

typedef struct {
    Sample a, b;
    Pose pose_a, pose_b;
} Pair;

static Separation separate(const Pair *pair, int epa_iterations, Trace *trace)
{
    Convex a = sample_convex(&pair->a), b = sample_convex(&pair->b);
    return separation_find(&a, pair->pose_a, &b, pair->pose_b, epa_iterations, trace);
}

static double reach_of(const Sample *sample, Pose pose, Vec2 direction)
{
    Convex convex = sample_convex(sample);
    Vec2 farthest = sample->points[convex_support(&convex, rotation_unapply(pose.rotation, direction))];
    return vec2_dot(pose_apply(pose, farthest), direction) + sample->radius;
}

static double gap_along(const Pair *pair, Vec2 normal)
{
    return -reach_of(&pair->b, pair->pose_b, vec2_negate(normal)) - reach_of(&pair->a, pair->pose_a, normal);
}

/* The separation is the widest gap along any axis, and the best axis is a face's normal or, for cores that
 * are apart, may join two corners. */
static double brute_force(const Pair *pair)
{
    double widest = gap_along(pair, vec2(0, 1));
    for (int i = 0; i < pair->a.count; i++)
        widest = fmax(widest, gap_along(pair, rotation_apply(pair->pose_a.rotation, pair->a.normals[i])));
    for (int i = 0; i < pair->b.count; i++)
        widest = fmax(
            widest, gap_along(pair, rotation_apply(pair->pose_b.rotation, vec2_negate(pair->b.normals[i]))));
    Vec2 shortest = {INFINITY, 0};
    for (int i = 0; i < pair->a.count; i++) {
        for (int j = 0; j < pair->b.count; j++) {
            Vec2 link = vec2_sub(pose_apply(pair->pose_b, pair->b.points[j]),
                                 pose_apply(pair->pose_a, pair->a.points[i]));
            if (vec2_length_squared(link) < vec2_length_squared(shortest))
                shortest = link;
        }
    }
    return fmax(widest, gap_along(pair, vec2_unit_or(shortest, vec2(0, 1))));
}

static void assert_on_shape(const Sample *sample, Pose pose, Vec2 point, double tolerance)
{
    Convex grown = sample_convex(sample);
    grown.radius += tolerance;
    g_assert_true(convex_contains(&grown, pose_unapply(pose, point)));
}

static void assert_trace_is_sound(const Trace *trace, double tolerance)
{
    for (guint i = 0; i < trace->gjk->len; i++) {
        const GjkIteration *now = trace_gjk(trace, i);
        g_assert_cmpint(now->outcome == GJK_ADVANCED, ==, i + 1 < trace->gjk->len);
        g_assert_cmpint(now->outcome, !=, GJK_CAPPED);
        assert_near_point(now->support.point, vec2_sub(now->support.on_a, now->support.on_b), tolerance);
        if (i > 0)
            g_assert_cmpfloat(vec2_length(now->closest), <=, vec2_length(now[-1].closest) + tolerance);
    }
    g_assert_cmpint(trace->epa->len == 0, ==, trace_gjk(trace, trace->gjk->len - 1)->outcome == GJK_APART);
    for (guint i = 0; i < trace->epa->len; i++) {
        const EpaIteration *now = trace_epa(trace, i);
        g_assert_cmpint(now->outcome == EPA_EXPANDED, ==, i + 1 < trace->epa->len);
        g_assert_cmpint(now->outcome, !=, EPA_CAPPED);
        if (i > 0)
            g_assert_cmpfloat(now->distance, >=, now[-1].distance - tolerance);
    }
}

static void compare_with_brute_force(const Pair *pair, double size, Trace *trace)
{
    double tolerance = 2e-13 * size;
    Separation found = separate(pair, SEPARATION_MOST_EPA_ITERATIONS, NULL);
    g_assert_cmpfloat_with_epsilon(found.distance, brute_force(pair), tolerance);
    g_assert_cmpfloat_with_epsilon(vec2_length(found.normal), 1, 1e-14);
    g_assert_cmpfloat_with_epsilon(gap_along(pair, found.normal), found.distance, 10 * tolerance);
    assert_near_point(vec2_add_scaled(found.point_a, found.normal, found.distance), found.point_b,
                      1e-6 * size);
    assert_on_shape(&pair->a, pair->pose_a, found.point_a, tolerance);
    assert_on_shape(&pair->b, pair->pose_b, found.point_b, tolerance);

    Separation traced = separate(pair, SEPARATION_MOST_EPA_ITERATIONS, trace);
    g_assert_cmpmem(&traced, sizeof traced, &found, sizeof found);
    assert_trace_is_sound(trace, tolerance);
}

/* Each makes a pair and returns the size of its coordinates. */
typedef double (*PairMaker)(Pair *pair, GRand *random);

static double make_any(Pair *pair, GRand *random)
{
    double size = pow(10, g_rand_double_range(random, -3, 11));
    sample_any(&pair->a, random, size);
    sample_any(&pair->b, random, size);
    pair->pose_a = random_pose(random, size);
    pair->pose_b = random_pose(random, size);
    return size;
}

/* The cores touch, or miss that by anything from one rounding to a millionth. */
static double make_grazing(Pair *pair, GRand *random)
{
    double size = make_any(pair, random);
    Separation found = separate(pair, 100, NULL);
    double miss = size * g_rand_int_range(random, -1, 2) * pow(10, g_rand_double_range(random, -16, -6));
    pair->pose_b.position = vec2_add_scaled(pair->pose_b.position, found.normal,
                                            miss - found.distance - pair->a.radius - pair->b.radius);
    return size;
}

static double make_coincident(Pair *pair, GRand *random)
{
    double size = make_any(pair, random);
    pair->b = pair->a;
    pair->pose_b = pair->pose_a;
    return size;
}

static double make_aligned(Pair *pair, GRand *random)
{
    sample_on_grid(&pair->a, random);
    sample_on_grid(&pair->b, random);
    Pose frame = g_rand_boolean(random) ? POSE_IDENTITY : random_pose(random, 3);
    pair->pose_a = pose_compose(frame, pose_on_grid(random));
    pair->pose_b = pose_compose(frame, pose_on_grid(random));
    return 4;
}

static double make_nearly_aligned(Pair *pair, GRand *random)
{
    double size = make_aligned(pair, random), nudge = pow(10, g_rand_double_range(random, -16, -7));
    pair->pose_b = pose_compose(
        pair->pose_b, pose_make(random_point(random, nudge), nudge * g_rand_int_range(random, -1, 2)));
    return size;
}

static double make_speck_on_ground(Pair *pair, GRand *random)
{
    double size = pow(10, g_rand_double_range(random, 2, 8));
    bool swapped = g_rand_boolean(random);
    sample_box(swapped ? &pair->b : &pair->a, size, g_rand_boolean(random) ? size : 1);
    sample_any(swapped ? &pair->a : &pair->b, random, 0.1);
    Vec2 top = {g_rand_double_range(random, -0.4, 0.4) * size, (swapped ? &pair->b : &pair->a)->points[2].y};
    Pose speck =
        pose_make(vec2_add(top, random_point(random, 0.1)), pow(10, g_rand_double_range(random, -18, 0)));
    pair->pose_a = swapped ? speck : POSE_IDENTITY;
    pair->pose_b = swapped ? POSE_IDENTITY : speck;
    return size;
}

typedef struct {
    const char *path;
    PairMaker make;
    int count;
} Family;

static void test_family(gconstpointer data)
{
    const Family *family = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(g_str_hash(family->path));
    g_autoptr(Trace) trace = trace_new();
    Pair pair;
    for (int i = 0; i < family->count * (g_test_thorough() ? 100 : 1); i++)
        compare_with_brute_force(&pair, family->make(&pair, random), trace);
}

static void test_circles_with_one_center(void)
{
    Pair pair = {.pose_a = pose_make(vec2(3, 4), 0), .pose_b = pose_make(vec2(3, 4), 2)};
    sample_circle(&pair.a, 1);
    sample_circle(&pair.b, 2);
    Separation found = separate(&pair, 30, NULL);
    g_assert_cmpfloat(found.distance, ==, -3);
    assert_near_point(found.normal, vec2(0, 1), 0);
}

static void test_face_normals_are_exact(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(9);
    Pair pair;
    sample_box(&pair.a, 20, 2);
    for (int i = 0; i < 5000; i++) {
        sample_any(&pair.b, random, 0.3);
        pair.pose_a = random_pose(random, 5);
        Pose above = pose_make(vec2_add(vec2(0, 1.5), random_point(random, 0.4)), i % 3 ? i : 0);
        pair.pose_b = pose_compose(pair.pose_a, above);
        Vec2 face = rotation_apply(pair.pose_a.rotation, pair.a.normals[2]);
        assert_near_point(separate(&pair, 30, NULL).normal, face, 0);
        Pair swapped = {pair.b, pair.a, pair.pose_b, pair.pose_a};
        assert_near_point(separate(&swapped, 30, NULL).normal, vec2_negate(face), i % 3 ? 0 : 1e-15);
    }
}

static void test_capped_depth_still_parts(void)
{
    g_autoptr(Trace) trace = trace_new();
    Pair pair = {.pose_a = POSE_IDENTITY, .pose_b = pose_make(vec2(0.001, 0), 0.3)};
    sample_regular(&pair.a, 200, 1);
    sample_regular(&pair.b, 199, 1);
    Separation found = separate(&pair, 5, trace);
    g_assert_cmpuint(trace->epa->len, ==, 5);
    g_assert_cmpint(trace_epa(trace, 4)->outcome, ==, EPA_CAPPED);
    g_assert_cmpfloat_with_epsilon(gap_along(&pair, found.normal), found.distance, 1e-14);
    g_assert_cmpfloat_with_epsilon(found.distance, brute_force(&pair), 0.003);
}

/* Advancing by the distance over the closing speed is how a time of impact is found. */
static void test_sweep_that_stalls_other_engines(void)
{
    Vec2 from = {158.0754, -5.287695}, to = {159.39767, -6.6099815};
    Pair pair = {.pose_a = pose_make(vec2(164.1754, -13.967552), G_PI_2)};
    sample_box(&pair.a, 50, 10);
    sample_circle(&pair.b, 1);
    double fraction = 0;
    Separation found;
    for (int i = 0; i < 2; i++) {
        pair.pose_b = pose_make(vec2_lerp(from, to, fraction), 0);
        found = separate(&pair, 30, NULL);
        fraction -= found.distance / vec2_dot(found.normal, vec2_sub(to, from));
    }
    g_assert_cmpfloat_with_epsilon(found.distance, 0, 1e-12);
    g_assert_cmpfloat_with_epsilon(fraction, 0.0756, 1e-4);
    assert_near_point(found.normal, vec2(-1, 0), 1e-15);
}

static void test_ends_on_poses_that_are_not_finite(void)
{
    g_autoptr(Trace) trace = trace_new();
    Pair pair = {.pose_a = POSE_IDENTITY, .pose_b = pose_make(vec2(NAN, INFINITY), 0)};
    sample_box(&pair.a, 1, 1);
    sample_box(&pair.b, 1, 1);
    g_assert_false(isfinite(separate(&pair, 30, trace).distance));
    g_assert_cmpuint(trace->gjk->len + trace->epa->len, <=, 3);
}

static void test_outline_of_difference(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    Pair pair;
    for (int i = 0; i < 2000; i++) {
        double size = i % 2 ? make_any(&pair, random) : make_aligned(&pair, random);
        Convex a = sample_convex(&pair.a), b = sample_convex(&pair.b);
        g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Vec2));
        trace_append_difference(&a, pair.pose_a, &b, pair.pose_b, corners);
        Convex outline = {.points = (Vec2 *)corners->data, .count = (int)corners->len};
        for (int k = 0; k < 10; k++) {
            Vec2 direction = vec2_unit_or(random_point(random, 1), vec2(1, 0));
            double reach = vec2_dot(outline.points[convex_support(&outline, direction)], direction);
            g_assert_cmpfloat_with_epsilon(reach + a.radius + b.radius, -gap_along(&pair, direction),
                                           1e-13 * size);
        }
    }
}

int main(int argc, char **argv)
{
    static const Family families[] = {
        {"/separation/brute-force/any", make_any, 40000},
        {"/separation/brute-force/grazing", make_grazing, 20000},
        {"/separation/brute-force/coincident", make_coincident, 5000},
        {"/separation/brute-force/aligned", make_aligned, 15000},
        {"/separation/brute-force/nearly-aligned", make_nearly_aligned, 15000},
        {"/separation/brute-force/speck-on-ground", make_speck_on_ground, 5000},
    };
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(families); i++)
        g_test_add_data_func(families[i].path, &families[i], test_family);
    g_test_add_func("/separation/circles-with-one-center", test_circles_with_one_center);
    g_test_add_func("/separation/face-normals-are-exact", test_face_normals_are_exact);
    g_test_add_func("/separation/capped-depth-still-parts", test_capped_depth_still_parts);
    g_test_add_func("/separation/sweep-that-stalls-other-engines", test_sweep_that_stalls_other_engines);
    g_test_add_func("/separation/not-finite", test_ends_on_poses_that_are_not_finite);
    g_test_add_func("/trace/outline-of-difference", test_outline_of_difference);
    return g_test_run();
}
