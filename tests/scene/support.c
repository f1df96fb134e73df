/* Scenes and assertions that the tests of scenes and formats share. */
#include "support.h"

#include "formats/carom/value-json.h"

const char *sample_path(const char *name)
{
    g_autofree char *path = g_build_filename(g_getenv("G_TEST_SRCDIR"), "formats", "files", name, NULL);
    return g_intern_string(path);
}

Scene *load_sample(const char *name, LoadReport *report)
{
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_load(sample_path(name), report, &error);
    g_assert_no_error(error);
    return scene;
}

Scene *read_text(const char *text, LoadReport *report, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return scene_read(bytes, "test", report, error);
}

Scene *try_objects(const char *objects, LoadReport *report, GError **error)
{
    g_autofree char *text =
        g_strdup_printf("{'format': 'carom-scene', 'version': 1, 'objects': [\n%s]}", objects);
    return read_text(g_strdelimit(text, "'", '"'), report, error);
}

Scene *scene_of(const char *objects)
{
    g_autoptr(GError) error = NULL;
    Scene *scene = try_objects(objects, NULL, &error);
    g_assert_no_error(error);
    return scene;
}

static Path resolve(const Scene *scene, const char *name)
{
    g_autoptr(GError) error = NULL;
    Path path;
    path_resolve(scene, name, &path, &error);
    g_assert_no_error(error);
    return path;
}

void assert_value(const Scene *scene, const char *name, const char *expected)
{
    Path path = resolve(scene, name);
    g_autoptr(GVariant) value = path_get(&path);
    g_autofree char *text = g_strdelimit(value_to_text(path_type(&path), value), "\"", '\'');
    if (!g_str_equal(text, expected))
        g_error("%s is %s, not %s", name, text, expected);
}

double number_of(const Scene *scene, const char *name)
{
    Path path = resolve(scene, name);
    double number;
    g_assert_true(path_get_number(&path, &number));
    return number;
}

void assert_ids(const Scene *scene, const char *expected)
{
    g_autoptr(GString) ids = g_string_new(NULL);
    for (int i = 0; i < scene_count(scene); i++) {
        const char *id = scene_object(scene, i)->id;
        g_string_append_printf(ids, "%s%s", i > 0 ? " " : "", id);
        g_assert_cmpint(scene_index_of(scene, id), ==, i);
    }
    g_assert_cmpstr(ids->str, ==, expected);
}

void assert_same_scene(const Scene *a, const Scene *b)
{
    g_autofree char *first = scene_write(a), *second = scene_write(b);
    g_assert_cmpstr(first, ==, second);
}

void assert_refused(GError **error, const char *pattern)
{
    if (!*error || !g_pattern_match_simple(pattern, (*error)->message))
        g_error("Expected the error %s, and got %s", pattern, *error ? (*error)->message : "none");
    g_assert_true(g_utf8_validate((*error)->message, -1, NULL));
    g_clear_error(error);
}

void assert_some_line(GStrv lines, const char *pattern)
{
    for (GStrv line = lines; *line; line++)
        if (g_pattern_match_simple(pattern, *line))
            return;
    g_autofree char *all = g_strjoinv("\n", lines);
    g_error("No line is like %s in:\n%s", pattern, all);
}

void assert_values(const Scene *scene, const char *const pairs[][2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_value(scene, pairs[i][0], pairs[i][1]);
}

void assert_texts_refused(const char *const pairs[][2], size_t count)
{
    GError *error = NULL;
    for (size_t i = 0; i < count; i++) {
        g_assert_null(read_text(pairs[i][0], NULL, &error));
        assert_refused(&error, pairs[i][1]);
    }
}
