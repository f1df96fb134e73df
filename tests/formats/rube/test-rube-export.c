/* Exports keep to what b2dJson and Box2D 2.3 and 2.4 assert, and move as their scenes do. */
#include "../../scene/support.h"

#include "formats/io/picture-file.h"
#include "formats/json/json.h"
#include "geometry/outline.h"
#include "simulation/run/simulation.h"

#include <float.h>

static json_t *export_of(const Scene *scene, GStrv *warnings)
{
    g_autofree char *text = scene_write_as(scene, FORMAT_RUBE, warnings);
    return json_loads(text, 0, NULL);
}

static json_t *first_of(const json_t *json, const char *key)
{
    return json_array_get(json_object_get(json, key), 0);
}

static GArray *points_of(const json_t *lists)
{
    const json_t *xs = json_object_get(lists, "x"), *ys = json_object_get(lists, "y");
    GArray *points = g_array_new(false, false, sizeof(Vec2));
    for (size_t i = 0; i < json_array_size(xs); i++) {
        Vec2 point = vec2((float)json_number_value(json_array_get(xs, i)),
                          (float)json_number_value(json_array_get(ys, i)));
        g_array_append_val(points, point);
    }
    return points;
}

static GArray *vertices_of(const json_t *fixture, const char *kind)
{
    return points_of(json_object_get(json_object_get(fixture, kind), "vertices"));
}

static void assert_polygon_survives(const GArray *given, double merged_within)
{
    Vec2 kept[8];
    int count = 0;
    g_assert_cmpuint(given->len, <=, G_N_ELEMENTS(kept));
    for (guint i = 0; i < given->len; i++) {
        bool apart = true;
        for (int k = 0; k < count; k++)
            apart &= vec2_distance(kept[k], g_array_index(given, Vec2, i)) >= merged_within;
        if (apart)
            kept[count++] = g_array_index(given, Vec2, i);
    }
    g_assert_cmpint(count, >=, 3);
    g_assert_cmpfloat(outline_signed_area(kept, count), >, FLT_EPSILON);
}

static void assert_loadable(json_t *json)
{
    g_assert_cmpfloat(fabs(json_number_value(json)), <=, json_is_integer(json) ? (double)INT32_MAX : FLT_MAX);
    g_autoptr(GArray) polygon = vertices_of(json, "polygon");
    g_autoptr(GArray) chain = vertices_of(json, "chain");
    if (json_object_get(json, "polygon")) {
        assert_polygon_survives(polygon, 0.05);
        assert_polygon_survives(polygon, 0.0025);
    }
    g_assert_true(chain->len >= 2 || !json_object_get(json, "chain"));
    for (guint i = 1; i < chain->len; i++)
        g_assert_cmpfloat(vec2_distance(g_array_index(chain, Vec2, i - 1), g_array_index(chain, Vec2, i)), >,
                          0.005);

    float mass = (float)json_number_value(json_object_get(json, "massData-mass"));
    float inertia = (float)json_number_value(json_object_get(json, "massData-I"));
    Vec2 center = {0};
    json_unpack(json, "{s{sF sF}}", "massData-center", "x", &center.x, "y", &center.y);
    if (inertia > 0 && !json_is_true(json_object_get(json, "fixedRotation")))
        g_assert_cmpfloat(inertia - mass * (float)vec2_length_squared(center), >, 0);

    const char *key;
    json_t *member;
    json_object_foreach (json, key, member)
        assert_loadable(member);
    for (size_t i = 0; i < json_array_size(json); i++)
        assert_loadable(json_array_get(json, i));
}

static void test_examples(void)
{
    const char *path = g_test_get_filename(G_TEST_DIST, "..", "data", "examples", NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (!g_str_has_suffix(name, ".carom"))
            continue;
        g_autofree char *file = g_build_filename(path, name, NULL);
        g_autoptr(Scene) scene = scene_load(file, NULL, NULL);
        g_autoptr(json_t) json = export_of(scene, NULL);
        assert_loadable(json);
        count++;
    }
    g_assert_cmpint(count, >, 20);
}

static double any_size(GRand *random, double least, double most)
{
    return exp(g_rand_double_range(random, log(least), log(most)));
}

static char *random_shape(GRand *random)
{
    double size = any_size(random, 0.001, 3), other = size * any_size(random, 0.002, 30);
    int kind = g_rand_int_range(random, 0, 6), corners = g_rand_int_range(random, 4, 40);
    if (kind == 0)
        return g_strdup_printf("'type': 'box', 'size': [%g, %g]", size, other);
    if (kind == 1)
        return g_strdup_printf("'type': 'regular', 'sides': %d, 'size': [%g, %g]", corners, size, other);
    if (kind == 2)
        return g_strdup_printf("'type': 'capsule', 'length': %g, 'radius': %g", size, other);
    static const char *const outlines[] = {"'polygon'", "'surface'",
                                           "'surface', 'closed': true, 'two_sided': true"};
    GString *shape = g_string_new(NULL);
    g_string_printf(shape, "'type': %s, 'points': [", outlines[kind - 3]);
    for (int i = 0; i < corners; i++) {
        double reach = size * g_rand_double_range(random, 0.3, 1), angle = 2 * G_PI * i / corners;
        g_string_append_printf(shape, "%s[%g, %g]", i ? ", " : "", reach * cos(angle), reach * sin(angle));
    }
    return g_string_free(g_string_append(shape, "]"), false);
}

static void test_random_shapes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    for (int i = 0; i < 600; i++) {
        g_autofree char *shape = random_shape(random);
        g_autofree char *body =
            g_strdup_printf("{'id': 'a', 'type': 'body', 'shapes': [{%s, 'offset': [%g, 0], 'angle': %g}]}",
                            shape, any_size(random, 0.001, 500), g_rand_double(random));
        g_autoptr(Scene) scene = scene_of(body);
        g_autoptr(json_t) json = export_of(scene, NULL);
        assert_loadable(json);
        g_assert_nonnull(first_of(first_of(json, "body"), "fixture"));
    }
}

static void test_thin_box_keeps_its_corners(void)
{
    g_autoptr(Scene) scene =
        scene_of("{'id': 'domino', 'type': 'body', 'shapes': [{'type': 'box', 'size': [0.03125, 0.25]}]}");
    g_auto(GStrv) warnings = NULL;
    g_autoptr(json_t) json = export_of(scene, &warnings);
    assert_some_line(warnings, "domino: A piece less than 5 cm wide*");
    const json_t *fixtures = json_object_get(first_of(json, "body"), "fixture");
    g_assert_cmpuint(json_array_size(fixtures), ==, 2);
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(Vec2));
    g_autoptr(GArray) hull = g_array_new(false, false, sizeof(Vec2));
    for (size_t i = 0; i < json_array_size(fixtures); i++) {
        g_autoptr(GArray) points = vertices_of(json_array_get(fixtures, i), "polygon");
        g_array_append_vals(all, points->data, points->len);
    }
    outline_append_hull((const Vec2 *)all->data, all->len, hull);
    g_assert_cmpfloat(outline_signed_area((const Vec2 *)hull->data, hull->len), ==, 0.03125 * 0.25);
}

static void test_large_numbers(void)
{
    g_autoptr(Scene) scene = scene_of("{'id': 'sun', 'type': 'body', 'position': [2147483648, -2147483649], "
                                      "'mass': 1e42, 'custom': {'n': 3000000000,"
                                      " 'pair': [3000000000, 1], 'four': [1, 2, 3, 3000000000]}, 'shapes': "
                                      "[{'type': 'circle', 'radius': 7e10}]}");
    g_auto(GStrv) warnings = NULL;
    g_autoptr(json_t) json = export_of(scene, &warnings);
    assert_loadable(json);
    assert_some_line(warnings, "world: Numbers beyond*");
    double x;
    g_assert_cmpint(json_unpack(json, "{s[{s{sf}}]}", "body", "position", "x", &x), ==, 0);
    g_assert_cmpfloat(x, ==, 2147483648.0);
}

/* Box2D 2.4's chains stop what comes from their right. */
static void test_sides_of_a_surface(void)
{
    g_autoptr(Scene) scene =
        scene_of("{'id': 'floor', 'type': 'body', 'motion': 'static', 'shapes': ["
                 "{'type': 'surface', 'points': [[-1, 0], [1, 0]]},"
                 "{'type': 'surface', 'points': [[2, 0], [3, 0], [4, 1]], 'two_sided': true}]}");
    g_autoptr(json_t) json = export_of(scene, NULL);
    const json_t *fixtures = json_object_get(first_of(json, "body"), "fixture");
    const double starts[] = {1, 2, 4};
    g_assert_cmpuint(json_array_size(fixtures), ==, G_N_ELEMENTS(starts));
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autoptr(GArray) points = vertices_of(json_array_get(fixtures, i), "chain");
        g_assert_cmpfloat(g_array_index(points, Vec2, 0).x, ==, starts[i]);
    }
}

/* Imports the export again, which gives it Box2D's meaning, and compares the two runs. */
static void assert_same_motion(const char *objects)
{
    g_autoptr(Scene) scene = scene_of(objects);
    scene_alter(scene, WORLD_ID)->world.quality = QUALITY_FAST;
    g_autofree char *text = scene_write_as(scene, FORMAT_RUBE, NULL);
    g_autoptr(Scene) again = read_text(text, NULL, NULL);
    g_autoptr(Simulation) here = simulation_new(scene);
    g_autoptr(Simulation) there = simulation_new(again);
    for (int i = 0; i < 30; i++) {
        simulation_step(here);
        simulation_step(there);
    }
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i), *exported = scene_find(again, object->id);
        g_assert_nonnull(exported);
        if (!object_start(object))
            continue;
        /* The export's origin, as a point of the authored body. */
        Vec2 origin = pose_unapply(pose_make(object_start(object)->position, object_start(object)->angle),
                                   object_start(exported)->position);
        Pose expected = simulation_pose(here, object->id), found = simulation_pose(there, object->id);
        g_assert_cmpfloat(vec2_distance(pose_apply(expected, origin), found.position), <, 0.01);
        g_assert_cmpfloat(fabs(pose_relative(expected, found).rotation.s), <, 0.01);
    }
}

#define DISC "'type': 'body', 'shapes': [{'type': 'circle', 'radius': 0.4}]"

static void test_bodies_turn_about_their_centres(void)
{
    assert_same_motion("{'id': 'arm', 'type': 'body', 'motion': 'kinematic', 'angle': 1, 'angular_velocity': "
                       "2, 'velocity': [1, 0],"
                       " 'shapes': [{'type': 'box', 'size': [2, 0.2], 'offset': [3, 1], 'density': 0}]},"
                       "{'id': 'bob', 'position': [1, 2], " DISC "},"
                       "{'id': 'rod', 'type': 'rod', 'a': 'arm', 'b': 'bob', 'anchor_a': [4, 1]}");
    static const char *const bodies[] = {
        "'center_of_mass': [1, 0], 'shapes': [{'type': 'box', 'size': [2, 1]}]",
        "'shapes': [{'type': 'box', 'size': [2, 1], 'offset': [1, 0], 'density': 0}]",
        "'shapes': [{'type': 'surface', 'points': [[0, 0], [2, 0], [2, 1]], 'closed': true}]",
        "'shapes': [{'type': 'circle', 'radius': 0.01, 'offset': [5, 0]}]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        g_autofree char *pendulum = g_strdup_printf(
            "{'id': 'a', 'type': 'body', %s}, {'id': 'pin', 'type': 'hinge', 'b': 'a'}", bodies[i]);
        assert_same_motion(pendulum);
    }
}

#define COGS                                                                             \
    "{'id': 'post', 'motion': 'static', 'position': [5, 9], 'angle': 1, " DISC "},"      \
    "{'id': 'cog', " DISC                                                                \
    "}, {'id': 'axle', 'type': 'hinge', 'b': 'cog', 'motor_speed': 2, 'motor_max': 99}," \
    "{'id': 'other', 'position': [5, 9], " DISC "},"

static void test_gears(void)
{
    /* The last hinge on the cog is a crank's, and not its axle. */
    assert_same_motion(COGS
                       "{'id': 'pin', 'type': 'hinge', 'a': 'post', 'b': 'other'},"
                       "{'id': 'crank', 'position': [0.3, 0], " DISC "},"
                       "{'id': 'crank pin', 'type': 'hinge', 'a': 'crank', 'b': 'cog', 'anchor_b': [0.3, 0]},"
                       "{'id': 'gear', 'type': 'gear', 'a': 'cog', 'b': 'other', 'ratio': 2}");
    assert_same_motion(COGS "{'id': 'pin', 'type': 'hinge', 'a': 'other', 'b': 'post'},"
                            "{'id': 'gear', 'type': 'gear', 'a': 'cog', 'b': 'other', 'ratio': 2}");
    assert_same_motion(
        COGS "{'id': 'pin', 'type': 'hinge', 'a': 'other', 'b': 'post'},"
             "{'id': 'gear', 'type': 'gear', 'a': 'cog', 'b': 'other', 'joint_b': 'pin', 'ratio': 2}");
    assert_same_motion(
        COGS "{'id': 'rail', 'type': 'slider', 'a': 'other', 'b': 'post', 'axis': [3, 1]},"
             "{'id': 'gear', 'type': 'gear', 'a': 'cog', 'b': 'other', 'joint_b': 'rail', 'ratio': 2}");

    g_autoptr(Scene) carried =
        scene_of(COGS "{'id': 'pin', 'type': 'hinge', 'a': 'cog', 'b': 'other', 'anchor_a': [5, 9]},"
                      "{'id': 'gear', 'type': 'gear', 'a': 'cog', 'b': 'other'}");
    g_auto(GStrv) warnings = NULL;
    json_decref(export_of(carried, &warnings));
    assert_some_line(warnings, "gear: It is left out*");
}

static void assert_list(const json_t *image, const char *key, const char *expected)
{
    g_autofree char *text = json_text_line(json_object_get(image, key));
    g_assert_cmpstr(text, ==, expected);
}

static void test_images(void)
{
    g_autoptr(GdkPixbuf) pixels = gdk_pixbuf_new(GDK_COLORSPACE_RGB, false, 8, 30, 10);
    gdk_pixbuf_fill(pixels, 0);
    const char *folder = g_test_get_dir(G_TEST_BUILT);
    g_autofree char *path = g_build_filename(folder, "wide.png", NULL);
    g_assert_true(gdk_pixbuf_save(pixels, path, "png", NULL, NULL));
    g_autoptr(Scene) scene = scene_of(
        "{'id': 'a', 'type': 'image', 'file': 'wide.png', 'position': [10, 1], 'height': 2, 'aspect': 2},"
        "{'id': 'b', 'type': 'image', 'file': 'wide.png', 'flip': true}");
    scene_set_folder(scene, folder);
    g_auto(GStrv) warnings = NULL;
    g_autoptr(json_t) json = export_of(scene, &warnings);
    g_assert_null(warnings[0]);
    const json_t *image = first_of(json, "image");
    assert_list(image, "corners", "{\"x\": [4, 16, 16, 4], \"y\": [0, 0, 2, 2]}");
    assert_list(image, "glVertexPointer", "[4, 0, 16, 0, 16, 2, 4, 2]");
    assert_list(image, "glTexCoordPointer", "[0, 0, 1, 0, 1, 1, 0, 1]");
    assert_list(image, "glDrawElements", "[0, 1, 2, 2, 3, 0]");
    assert_list(json_array_get(json_object_get(json, "image"), 1), "glTexCoordPointer",
                "[1, 0, 0, 0, 0, 1, 1, 1]");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rube-export/examples", test_examples);
    g_test_add_func("/rube-export/random-shapes", test_random_shapes);
    g_test_add_func("/rube-export/thin-box", test_thin_box_keeps_its_corners);
    g_test_add_func("/rube-export/large-numbers", test_large_numbers);
    g_test_add_func("/rube-export/sides-of-a-surface", test_sides_of_a_surface);
    g_test_add_func("/rube-export/centres", test_bodies_turn_about_their_centres);
    g_test_add_func("/rube-export/gears", test_gears);
    g_test_add_func("/rube-export/images", test_images);
    return g_test_run();
}
