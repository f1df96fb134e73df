/* The shortcuts against GJK and EPA, and the tree against looking at everything. */
#include "collision/manifold.h"
#include "collision/tree.h"

typedef struct {
    Vec2 points[SHORTCUT_MOST_CORNERS], normals[SHORTCUT_MOST_CORNERS];
} Corners;

/* Corners on an ellipse, each in its own sector. */
static Convex random_convex(GRand *random, int count, Corners *corners)
{
    Vec2 half = {g_rand_double_range(random, 0.2, 1.5), g_rand_double_range(random, 0.2, 1.5)};
    for (int i = 0; i < count; i++) {
        double turn = 2 * G_PI * (i + g_rand_double_range(random, 0, 0.8)) / count;
        corners->points[i] = vec2(half.x * cos(turn), half.y * sin(turn));
    }
    convex_compute_normals(corners->points, count, corners->normals);
    return (Convex){corners->points, corners->normals, count, count == 1 ? half.x : 0};
}

static void assert_same(const Manifold *a, const Manifold *b)
{
    g_assert_cmpint(a->count, ==, b->count);
    g_assert_cmpfloat_with_epsilon(vec2_distance(a->normal, b->normal), 0, 1e-6);
    for (int i = 0; i < a->count; i++) {
        g_assert_cmpfloat_with_epsilon(vec2_distance(a->points[i].position, b->points[i].position), 0, 1e-6);
        g_assert_cmpfloat_with_epsilon(a->points[i].gap, b->points[i].gap, 1e-6);
        g_assert_cmpuint(a->points[i].id, ==, b->points[i].id);
    }
}

static void test_shortcuts_agree(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int overlapping = 0;
    for (int round = 0; round < 20000; round++) {
        Corners corners[2];
        Convex a = random_convex(random, g_rand_int_range(random, 1, SHORTCUT_MOST_CORNERS + 1), &corners[0]);
        bool circle = a.count == 1 || g_rand_int_range(random, 0, 3) == 0;
        Convex b = random_convex(random, circle ? 1 : g_rand_int_range(random, 3, SHORTCUT_MOST_CORNERS + 1),
                                 &corners[1]);
        Pose pose = pose_make(vec2(g_rand_double_range(random, -2, 2), g_rand_double_range(random, -2, 2)),
                              g_rand_double_range(random, 0, 7));

        Separation separation = separation_find(&a, POSE_IDENTITY, &b, pose, 30, NULL);
        Manifold general = manifold_from_separation(&a, POSE_IDENTITY, &b, pose, separation);
        Manifold quick;
        double bound = circle
                           ? manifold_of_circle(&a, pose_apply(pose, b.points[0]), b.radius, INFINITY, &quick)
                           : manifold_of_polygons(&a, &b, pose, INFINITY, &quick);
        g_assert_cmpfloat(bound, <=, separation.distance + 1e-9);
        overlapping += separation.distance < 0;
        if (circle || separation.distance < 0 || general.count == 2)
            assert_same(&quick, &general);
    }
    g_assert_cmpint(overlapping, >, 2000);
}

static void test_ids_outlast_rocking(void)
{
    Vec2 points[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    Vec2 normals[4];
    convex_compute_normals(points, 4, normals);
    Convex box = {points, normals, 4, 0};
    Manifold left;
    Manifold right;
    manifold_of_polygons(&box, &box, pose_make(vec2(0.3, 1.999), 0.01), 1, &left);
    manifold_of_polygons(&box, &box, pose_make(vec2(0.3, 1.999), -0.01), 1, &right);
    g_assert_cmpint(left.count, ==, 2);
    g_assert_cmpuint(left.points[0].id, !=, left.points[1].id);
    g_assert_cmpuint(left.points[0].id, ==, right.points[0].id);
    g_assert_cmpuint(left.points[1].id, ==, right.points[1].id);
}

static Bounds random_bounds(GRand *random)
{
    /* Whole numbers, so that many centres are equal. */
    Vec2 corner = {g_rand_int_range(random, 0, 40), g_rand_int_range(random, 0, 40)};
    return bounds_from_aabb((Aabb){corner, {corner.x + g_rand_int_range(random, 0, 4), corner.y + 1}});
}

static void assert_finds_exactly(const Tree *tree, const Bounds *boxes, int count, Bounds wanted)
{
    IndexList found = {0};
    tree_query(tree, wanted, &found);
    index_list_sort(found.items, found.count);
    int next = 0;
    for (int i = 0; i < count; i++) {
        if (bounds_overlap(boxes[i], wanted)) {
            g_assert_true(next < found.count && found.items[next] == i);
            next++;
        }
    }
    g_assert_cmpint(next, ==, found.count);
    list_free(&found);
}

static void test_tree_finds_everything(void)
{
    static const int counts[] = {0, 1, 8, 9, 64, 65, 700};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    Bounds boxes[700] = {0};
    int32_t ids[700];
    Tree tree = {0};
    for (size_t kind = 0; kind < G_N_ELEMENTS(counts); kind++) {
        for (int round = 0; round < 20; round++) {
            for (int i = 0; i < counts[kind]; i++) {
                ids[i] = i;
                boxes[i] =
                    round == 0 || g_rand_int_range(random, 0, 20) == 0 ? random_bounds(random) : boxes[i];
            }
            if (round == 0)
                tree_build(&tree, ids, counts[kind], boxes);
            else
                tree_refit(&tree, boxes);
            assert_finds_exactly(&tree, boxes, counts[kind], random_bounds(random));
        }
        assert_finds_exactly(&tree, boxes, counts[kind], bounds_from_aabb(AABB_EVERYWHERE));
    }
    tree_clear(&tree);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manifold/shortcuts-agree", test_shortcuts_agree);
    g_test_add_func("/manifold/ids-outlast-rocking", test_ids_outlast_rocking);
    g_test_add_func("/tree/finds-everything", test_tree_finds_everything);
    return g_test_run();
}
