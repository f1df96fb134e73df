/* Mass properties against textbook values, and overlaps against clipping finely cut outlines. */
#include "geometry/mass.h"
#include "samples.h"

#define ALONG_X ((Vec2){1, 0})

static Patch patch_of(const Sample *sample)
{
    Convex convex = sample_convex(sample);
    return patch_of_convex(&convex);
}

static Overlap overlap_of(const Sample *piece, Pose piece_pose, const Sample *region, Pose region_pose,
                          Vec2 across)
{
    Convex a = sample_convex(piece), b = sample_convex(region);
    return overlap_of_convex(&a, piece_pose, &b, region_pose, across);
}

static void assert_patch(Patch patch, double area, Vec2 centroid, double moment)
{
    g_assert_cmpfloat_with_epsilon(patch.area, area, 1e-13);
    assert_near_point(patch.centroid, centroid, 1e-13);
    g_assert_cmpfloat_with_epsilon(patch.moment, moment, 1e-13);
}

static void test_textbook(void)
{
    Sample sample;
    sample_circle(&sample, 2);
    assert_patch(patch_of(&sample), 4 * G_PI, vec2(0, 0), 8 * G_PI);
    sample_box(&sample, 3, 2);
    assert_patch(patch_of(&sample), 6, vec2(0, 0), 6.0 * (9 + 4) / 12);
    sample_capsule(&sample, 2, 1);
    assert_patch(patch_of(&sample), 4 + G_PI, vec2(0, 0), 8.0 / 3 + G_PI * (0.5 + 1) + 8.0 / 3);
    sample_capsule(&sample, 2, 0);
    assert_patch(patch_of(&sample), 0, vec2(0, 0), 0);

    Patch left = {1, {-0.5, 0}, 1.0 / 6}, right = {1, {0.5, 0}, 1.0 / 6};
    assert_patch(patch_join(patch_join((Patch){0}, left), right), 2, vec2(0, 0), 2.0 * (4 + 1) / 12);
}

static void test_half_submerged_disc(void)
{
    Sample disc, water;
    sample_circle(&disc, 1);
    sample_box(&water, 20, 10);
    Overlap wet = overlap_of(&disc, pose_make(vec2(3, 0), 1), &water, pose_make(vec2(0, -5), 0), vec2(0, 1));
    double depth = 4 / (3 * G_PI);
    assert_patch(wet.patch, G_PI / 2, vec2(3, -depth), G_PI / 4 - G_PI / 2 * depth * depth);
    g_assert_cmpfloat_with_epsilon(wet.low, -1, 1e-13);
    g_assert_cmpfloat_with_epsilon(wet.high, 0, 1e-13);
}

static void test_small_piece_in_vast_circle(void)
{
    Sample box, region;
    sample_box(&box, 1, 1);
    sample_circle(&region, 1e8);
    Overlap part = overlap_of(&box, pose_make(vec2(0, 1e8), 0), &region, POSE_IDENTITY, ALONG_X);
    g_assert_cmpfloat_with_epsilon(part.patch.area, 0.5, 1e-6);
    assert_near_point(part.patch.centroid, vec2(0, 1e8 - 0.25), 1e-6);
    g_assert_cmpfloat_with_epsilon(part.patch.moment, 0.5 * 1.25 / 12, 1e-6);
}

/* Arcs become chords of at most 0.03 radians. */
static GArray *fine_outline(const Sample *sample, Pose pose)
{
    GArray *outline = g_array_new(FALSE, FALSE, sizeof(Vec2));
    for (int i = 0; i < sample->count; i++) {
        Vec2 from = sample->normals[(i + sample->count - 1) % sample->count], to = sample->normals[i];
        double sweep = sample->count == 1 ? 2 * G_PI : fabs(atan2(vec2_cross(from, to), vec2_dot(from, to)));
        int chords = sample->radius > 0 ? (int)ceil(sweep / 0.03) : 0;
        for (int k = 0; k <= chords - (sample->count == 1); k++) {
            Vec2 normal = rotation_apply(rotation_from_angle(sweep * k / MAX(chords, 1)), from);
            Vec2 point = pose_apply(pose, vec2_add_scaled(sample->points[i], normal, sample->radius));
            g_array_append_val(outline, point);
        }
    }
    return outline;
}

static void clip_by_line(GArray *outline, Vec2 from, Vec2 to)
{
    guint count = outline->len;
    for (guint i = 0; i < count; i++) {
        Vec2 p = g_array_index(outline, Vec2, i), q = g_array_index(outline, Vec2, (i + 1) % count);
        double side_p = vec2_cross(vec2_sub(to, from), vec2_sub(p, from));
        double side_q = vec2_cross(vec2_sub(to, from), vec2_sub(q, from));
        if (side_p >= 0)
            g_array_append_val(outline, p);
        if ((side_p >= 0) != (side_q >= 0)) {
            Vec2 crossing = vec2_lerp(p, q, side_p / (side_p - side_q));
            g_array_append_val(outline, crossing);
        }
    }
    if (count > 0)
        g_array_remove_range(outline, 0, count);
}

static void compare_with_clipping(const Sample *piece, Pose piece_pose, const Sample *region,
                                  Pose region_pose, Vec2 across)
{
    if (patch_of(piece).area == 0 || patch_of(region).area == 0)
        return;
    g_autoptr(GArray) part = fine_outline(piece, piece_pose);
    g_autoptr(GArray) border = fine_outline(region, region_pose);
    for (guint i = 0; i < border->len; i++)
        clip_by_line(part, g_array_index(border, Vec2, i),
                     g_array_index(border, Vec2, (i + 1) % border->len));
    Convex clipped = {.points = (Vec2 *)part->data, .count = (int)part->len};
    Patch expected = clipped.count >= 3 ? patch_of_convex(&clipped) : (Patch){0};

    Overlap actual = overlap_of(piece, piece_pose, region, region_pose, across);
    double tolerance = 1e-11 + 2e-3 * (piece->radius + region->radius);
    g_assert_cmpfloat_with_epsilon(actual.patch.area, expected.area, tolerance);
    g_assert_cmpfloat_with_epsilon(actual.patch.moment, expected.moment, 4 * tolerance);
    if (expected.area < 0.1)
        return;
    assert_near_point(actual.patch.centroid, expected.centroid, tolerance);
    Vec2 last = clipped.points[convex_support(&clipped, across)];
    Vec2 first = clipped.points[convex_support(&clipped, vec2_negate(across))];
    g_assert_cmpfloat_with_epsilon(actual.high, vec2_dot(last, across), 20 * tolerance);
    g_assert_cmpfloat_with_epsilon(actual.low, vec2_dot(first, across), 20 * tolerance);
}

static void test_random_overlaps(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Sample piece, region;
    for (int i = 0; i < 2000; i++) {
        sample_any(&piece, random, 1);
        sample_any(&region, random, 1.5);
        Pose first = random_pose(random, 1), second = random_pose(random, 1);
        compare_with_clipping(&piece, first, &region, second, vec2_unit_or(random_point(random, 1), ALONG_X));
    }
}

static void test_coinciding_outlines(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    Sample piece, region;
    for (int i = 0; i < 2000; i++) {
        sample_on_grid(&piece, random);
        sample_on_grid(&region, random);
        Pose first = pose_on_grid(random), second = pose_on_grid(random);
        compare_with_clipping(&piece, first, &region, second, i % 2 ? ALONG_X : vec2(0.6, 0.8));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mass/textbook", test_textbook);
    g_test_add_func("/overlap/half-submerged-disc", test_half_submerged_disc);
    g_test_add_func("/overlap/small-piece-in-vast-circle", test_small_piece_in_vast_circle);
    g_test_add_func("/overlap/random", test_random_overlaps);
    g_test_add_func("/overlap/coinciding-outlines", test_coinciding_outlines);
    return g_test_run();
}
