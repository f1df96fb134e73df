/* Reading and setting one row across several objects. */
#include "editor/document/document-file.h"
#include "editor/fields/field.h"
#include "editor/operations/subject.h"
#include "formats/files/scene-file.h"

static const char *const objects[] = {
    "{'id': 'ball', 'type': 'body', 'position': [0, 5], 'shapes': [{'type': 'circle', 'radius': 1}]}",
    ("{'id': 'hammer', 'type': 'body', 'position': [4, 5], 'shapes': [{'type': 'box', 'size': [1, 1]},"
     " {'type': 'circle', 'radius': 1, 'density': 3}]}"),
    "{'id': 'rod', 'type': 'rod', 'a': 'ball', 'b': 'hammer', 'length': 9}",
};

static Subject *sample_subject_new(void)
{
    g_autoptr(Scene) scene = scene_new();
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++) {
        g_autofree char *json = g_strdelimit(g_strdup(objects[i]), "'", '"');
        g_assert_true(scene_add_text(scene, json, NULL));
    }
    g_autoptr(CaromDocument) document = carom_document_new();
    carom_document_start_over(document, scene);
    return subject_new(document);
}

static SubjectChange show(Subject *subject, const char *first, const char *second, int shape)
{
    const Object *shown[] = {subject_look_up(subject_document(subject), first),
                             subject_look_up(subject_document(subject), second)};
    return subject_show(subject, shown, second ? 2 : 1, shape);
}

static const Property *row(const Subject *subject, const char *key)
{
    return property_find(subject_rows(subject), key);
}

static double stored(const Subject *subject, const char *name)
{
    Path path;
    double number = NAN;
    g_assert_true(path_resolve(carom_document_get_scene(subject_document(subject)), name, &path, NULL));
    path_get_number(&path, &number);
    return number;
}

static void test_mixed_values(void)
{
    g_autoptr(Subject) subject = sample_subject_new();
    g_assert_cmpint(show(subject, "ball", "hammer", ALL_SHAPES), ==, SUBJECT_REPLACED);
    g_auto(Reading) position = subject_read(subject, row(subject, "position"));
    g_assert_true(position.part_mixed[0]);
    g_assert_false(position.part_mixed[1]);
    g_auto(Reading) radius = subject_read(subject, row(subject, "radius"));
    g_assert_false(radius.mixed);
    g_auto(Reading) density = subject_read(subject, row(subject, "density"));
    g_assert_true(density.mixed);

    g_assert_cmpint(show(subject, "ball", "hammer", ALL_SHAPES), ==, SUBJECT_UNCHANGED);
    g_assert_true(subject_set_part(subject, row(subject, "position"), 1, 7, CHANGE_ONCE, NULL));
    g_assert_cmpint(show(subject, "ball", "hammer", ALL_SHAPES), ==, SUBJECT_EDITED);
    g_assert_cmpfloat(stored(subject, "hammer.x"), ==, 4);
    g_assert_cmpfloat(stored(subject, "hammer.y"), ==, 7);
    g_assert_cmpfloat(stored(subject, "ball.y"), ==, 7);
}

static void test_one_shape(void)
{
    g_autoptr(Subject) subject = sample_subject_new();
    show(subject, "hammer", NULL, 1);
    g_assert_null(row(subject, "size"));
    g_assert_true(subject_set(subject, row(subject, "density"), g_variant_new_double(8), CHANGE_ONCE, NULL));
    g_assert_cmpfloat(stored(subject, "hammer.shapes.0.density"), ==, 1);
    g_assert_cmpfloat(stored(subject, "hammer.shapes.1.density"), ==, 8);
    g_autofree char *name = subject_dup_value_name(subject, row(subject, "offset"), 1);
    g_assert_cmpstr(name, ==, "hammer.shapes.1.offset.y");
}

static void test_refusal_changes_nothing(void)
{
    g_autoptr(Subject) subject = sample_subject_new();
    show(subject, "ball", "hammer", ALL_SHAPES);
    g_autoptr(GError) error = NULL;
    g_assert_false(subject_set_part(subject, row(subject, "restitution"), 0, 3, CHANGE_ONCE, &error));
    g_assert_nonnull(error);
    g_assert_null(carom_document_get_undo_name(subject_document(subject)));
}

static void test_default_from_poses(void)
{
    g_autoptr(Subject) subject = sample_subject_new();
    show(subject, "rod", NULL, ALL_SHAPES);
    g_assert_true(subject_set(subject, row(subject, "length"), NULL, CHANGE_ONCE, NULL));
    g_assert_cmpfloat(stored(subject, "rod.length"), ==, 4);
}

/* A unit that the field parser does not know would stop the program when someone typed in that row. */
static void assert_units_known(PropertyList rows)
{
    for (; *rows; rows++) {
        g_autofree char *text = g_strconcat("1 ", (*rows)->unit, NULL);
        double value = 0;
        g_assert_true(field_parse(text, (*rows)->unit, &value, NULL));
        g_assert_cmpfloat_with_epsilon(value, 1, 1e-12);
    }
}

static void test_every_unit_is_known(void)
{
    for (const char *const *type = object_types(); *type; type++) {
        g_autoptr(Object) object = object_new(*type, "sample");
        assert_units_known(object_properties(object));
    }
    g_autoptr(Object) area = object_new("area", "area");
    for (AreaKind kind = 0; kind <= AREA_ELECTRIC; kind++) {
        area->area.parameters.kind = kind;
        assert_units_known(object_properties(area));
    }
    g_autoptr(Object) body = object_new("body", "body");
    for (ShapeKind kind = 0; kind <= SHAPE_SURFACE; kind++)
        assert_units_known(object_shape_properties(body, object_start_shape(body, kind)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/subject/mixed-values", test_mixed_values);
    g_test_add_func("/subject/one-shape", test_one_shape);
    g_test_add_func("/subject/refusal-changes-nothing", test_refusal_changes_nothing);
    g_test_add_func("/subject/default-from-poses", test_default_from_poses);
    g_test_add_func("/subject/every-unit-is-known", test_every_unit_is_known);
    return g_test_run();
}
