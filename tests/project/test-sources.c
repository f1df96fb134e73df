/* The shape of src/: includes point down the layers, and files stay short and say what they are for. */
#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define MOST_LINES 700

typedef struct {
    const char *name;
    const char *uses[4]; /* and whatever those may use */
} Layer;

static const Layer layers[] = {
    {"geometry"},
    {"parameters", {"geometry"}},
    {"collision", {"geometry"}},
    {"dynamics", {"collision", "parameters"}},
    {"scene", {"parameters"}},
    {"formats", {"scene"}},
    {"simulation", {"dynamics", "formats"}},
    {"render", {"simulation"}},
    {"editor", {"render"}},
    {"api", {"render"}},
    {"cli", {"render"}},
    {"app", {"editor"}},
};

/* A library is open to the lowest layer that needs it, and to those that use that layer. */
static const struct {
    const char *prefix;
    const char *layer;
} libraries[] = {
    {"adwaita", "app"}, {"cairo", "render"},    {"gdk/", "app"}, {"gio/", "formats"},
    {"gtk/", "app"},    {"jansson", "formats"}, {"gsk/", "app"}, {"pango", "render"},
};

static const Layer *find_layer(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++)
        if (g_str_equal(layers[i].name, name))
            return &layers[i];
    return NULL;
}

static bool may_use(const Layer *layer, const char *other)
{
    if (g_str_equal(layer->name, other))
        return true;
    for (const char *const *used = layer->uses; *used; used++)
        if (may_use(find_layer(*used), other))
            return true;
    return false;
}

static bool may_include(const Layer *layer, const char *header)
{
    if (strstr(header, ".."))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        if (g_str_has_prefix(header, libraries[i].prefix))
            return may_use(layer, libraries[i].layer);
    g_autofree char *folder = g_strndup(header, strcspn(header, "/"));
    return !find_layer(folder) || may_use(layer, folder);
}

static void complain(const char *path, const char *fault, const char *detail)
{
    g_test_message("%s %s%s", path, fault, detail);
    g_test_fail();
}

static void check_file(const Layer *layer, const char *path)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (!g_str_has_prefix(text, "/*"))
        complain(path, "does not open with a line on its job", "");
    if (g_strv_length(lines) > MOST_LINES + 1)
        complain(path, "has more lines than ", G_STRINGIFY(MOST_LINES));
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "#include"))
            continue;
        g_auto(GStrv) parts = g_strsplit_set(*line, "\"<>", 3);
        if (parts[1] && !may_include(layer, parts[1]))
            complain(path, "may not include ", parts[1]);
    }
}

static int check_folder(const Layer *layer, const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_assert_nonnull(folder);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (g_file_test(child, G_FILE_TEST_IS_DIR)) {
            const Layer *child_layer = layer ? layer : find_layer(name);
            if (child_layer)
                count += check_folder(child_layer, child);
            else
                complain(child, "is not in the table of layers", "");
        } else if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h")) {
            g_assert_nonnull(layer);
            check_file(layer, child);
            count++;
        }
    }
    return count;
}

static void test_sources_keep_the_rules(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "src", NULL);
    g_assert_cmpint(check_folder(NULL, path), >, 0);
}

static void test_rules_refuse_upward_includes(void)
{
    g_assert_true(may_include(find_layer("app"), "geometry/vec2.h"));
    g_assert_true(may_include(find_layer("editor"), "cairo.h"));
    g_assert_false(may_include(find_layer("collision"), "dynamics/world.h"));
    g_assert_false(may_include(find_layer("scene"), "collision/manifold.h"));
    g_assert_false(may_include(find_layer("cli"), "editor/document/document.h"));
    g_assert_false(may_include(find_layer("editor"), "gtk/gtk.h"));
    g_assert_false(may_include(find_layer("scene"), "../render/paint/camera.h"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project/sources-keep-the-rules", test_sources_keep_the_rules);
    g_test_add_func("/project/rules-refuse-upward-includes", test_rules_refuse_upward_includes);
    return g_test_run();
}
