/* Fuzzes formulas a line at a time: as watched values, as lists, under a rename, and as they are typed. */
#include "target.h"

#include "editor/fields/completion.h"
#include "expression/expression.h"
#include "scene/formula-names.h"
#include "scene/references.h"
#include "simulation/watch/observable.h"

#include <math.h>

static Scene *sample_new(void)
{
    Scene *scene = scene_new();
    scene_add(scene, object_new("particle", "ball"));
    scene_add(scene, object_new("particle", "left wheel"));
    scene_add(scene, object_new("particle", "front-axle"));
    scene_add(scene, object_new("variable", "k"));
    return scene;
}

/* Random numbers depend on the text, so only the names are compared. */
static void check_rename(const Scene *scene, const char *text, const Observable *observable)
{
    g_autoptr(GHashTable) new_ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(new_ids, (gpointer) "ball", (gpointer) "it's");
    g_autoptr(Scene) renamed = scene_copy(scene);
    g_assert_true(scene_rename(renamed, "ball", "it's", NULL));
    g_autofree char *rewritten = formula_dup_renamed(text, scene, new_ids);
    g_autoptr(Observable) after = observable_new(renamed, rewritten, NULL);
    if (!after)
        return;
    g_auto(GStrv) old_names = observable_dup_names(observable);
    g_auto(GStrv) new_names = observable_dup_names(after);
    g_assert_cmpuint(g_strv_length(old_names), ==, g_strv_length(new_names));
}

static void check_line(const Simulation *run, const char *text)
{
    const Scene *scene = simulation_scene(run);
    g_strfreev(expression_split_list(text));
    g_auto(Completions) completions = completions_find(scene, text, true);
    g_assert_cmpint(completions.start, <=, strlen(text));

    g_autoptr(GError) error = NULL;
    int mistake;
    g_autoptr(Observable) observable = observable_parse(scene, text, &mistake, &error);
    if (!observable) {
        check_refusal(error);
        g_assert_cmpint(mistake, >=, 0);
        g_assert_cmpint(mistake, <=, strlen(text));
        g_assert_true(g_utf8_validate(text, mistake, NULL));
        return;
    }
    double number = observable_read(observable, run);
    g_assert_true(isnan(number) || number == observable_read(observable, run));
    check_rename(scene, text, observable);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(Scene) scene = sample_new();
    g_autoptr(Simulation) run = simulation_new(scene);
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line; line++)
        check_line(run, *line);
    return 0;
}
