/* Edits apply, revert, merge and survive as JSON. */
#include "support.h"

#include "formats/carom/edit-json.h"
#include "scene/path.h"
#include "scene/references.h"

static const char pair[] =
    "{'id': 'a', 'type': 'body', 'shapes': [{'type': 'circle'}]}, {'id': 'b', 'type': 'body'},"
    "{'id': 'rod', 'type': 'rod', 'a': 'a', 'b': 'b'}";

static Edit *edit_setting(const Scene *scene, const char *name, double number)
{
    g_autoptr(Scene) draft = scene_copy(scene);
    g_assert_true(scene_set(draft, name, g_variant_new_double(number), NULL));
    return edit_between("Set", scene, draft);
}

static void apply(const Edit *edit, Scene *scene)
{
    g_autoptr(GError) error = NULL;
    edit_apply(edit, scene, &error);
    g_assert_no_error(error);
}

static void test_effects(void)
{
    g_autoptr(Scene) scene = scene_of(pair);
    g_autoptr(Edit) pace = edit_setting(scene, "world.time_scale", 2), move = edit_setting(scene, "a.x", 2);
    g_autoptr(Edit) grow = edit_setting(scene, "a.radius", 2), nothing = edit_setting(scene, "a.x", 0);
    g_assert_cmpint(edit_effect(pace), ==, EFFECT_APPEARANCE);
    g_assert_cmpint(edit_effect(move), ==, EFFECT_STATE);
    g_assert_cmpint(edit_effect(grow), ==, EFFECT_REBUILD);
    g_assert_cmpstr(edit_operation(grow, 0)->key, ==, "shapes.0.radius");
    g_assert_cmpint(edit_count(nothing), ==, 0);
}

static void test_applies_to_another_scene(void)
{
    g_autoptr(Scene) scene = scene_of(pair);
    g_autoptr(Scene) other =
        scene_of("{'id': 'c', 'type': 'body'},"
                 "{'id': 'a', 'type': 'body', 'position': [5, 5], 'shapes': [{'type': 'circle'}]}");
    g_autoptr(Edit) edit = edit_setting(scene, "a.radius", 2);
    apply(edit, other);
    assert_value(other, "a.radius", "2");
    assert_value(other, "a.position", "[5, 5]");
}

static void test_rename_keeps_the_object(void)
{
    g_autoptr(Scene) scene = scene_of(pair), draft = scene_copy(scene);
    scene_rename(draft, "a", "z", NULL);
    g_autoptr(Edit) edit = edit_between("Rename", scene, draft);
    g_assert_cmpint(edit_count(edit), ==, 2);
    g_assert_cmpint(edit_operation(edit, 0)->kind, ==, OPERATION_RENAME);
}

static void assert_draft_refused(Scene *scene, const Scene *draft, const char *pattern)
{
    g_autoptr(Scene) before = scene_copy(scene);
    g_autoptr(Edit) edit = edit_between("Bad", scene, draft);
    GError *error = NULL;
    g_assert_false(edit_apply(edit, scene, &error));
    assert_refused(&error, pattern);
    assert_same_scene(scene, before);
}

static void test_all_or_nothing(void)
{
    g_autoptr(Scene) scene = scene_of(pair);
    g_autoptr(Scene) bad_value = scene_copy(scene), dangling = scene_copy(scene),
                     unfinished = scene_copy(scene);
    scene_alter(bad_value, "a")->body.start.angle = 1;
    scene_alter(bad_value, "b")->body.parameters.linear_damping = -1;
    assert_draft_refused(scene, bad_value, "b.linear_damping: *at least 0*");
    scene_remove(dangling, IDS("a"));
    assert_draft_refused(scene, dangling, "rod: No object has the id “a”*");
    scene_add(unfinished, object_new("hinge", "pin"));
    assert_draft_refused(scene, unfinished, "pin: b: *required*");
}

static void test_a_drag_merges_into_one_set(void)
{
    g_autoptr(Scene) scene = scene_of(pair);
    g_autoptr(Edit) drag = edit_new("Drag");
    for (int x = 1; x <= 50; x++) {
        g_autoptr(Edit) motion = edit_setting(scene, "a.x", x), so_far = drag;
        apply(motion, scene);
        drag = edit_merge(so_far, motion);
    }
    g_assert_cmpint(edit_count(drag), ==, 1);
    g_assert_cmpstr(edit_name(drag), ==, "Drag");
    g_assert_true(edit_revert(drag, scene, NULL));
    assert_value(scene, "a.x", "0");
}

static int pick(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count);
}

static const Property *pick_row(GRand *random, PropertyList rows)
{
    return rows[pick(random, g_strv_length((GStrv)rows))];
}

static GVariant *pick_value(GRand *random, const Property *row)
{
    int choices = 0;
    while (row->choices && row->choices[choices].name)
        choices++;
    if (choices > 0)
        return g_variant_new_string(row->choices[pick(random, choices)].name);
    if (row->type == PROPERTY_VECTOR || row->type == PROPERTY_RANGE)
        return value_new_vector(vec2(g_rand_double(random), 1 + g_rand_double(random)));
    if (row->type == PROPERTY_BOOLEAN)
        return g_variant_new_boolean(g_rand_boolean(random));
    return pick(random, 3) ? g_variant_new_double(g_rand_double(random)) : NULL;
}

/* Some values are refused, which changes nothing. */
static void set_at_random(GRand *random, Scene *draft, const Object *object)
{
    int shapes = object_shape_count(object),
        shape = shapes > 0 && g_rand_boolean(random) ? pick(random, shapes) : -1;
    PropertyList rows = shape < 0 ? object_properties(object) : object_shape_properties(object, shape);
    const Property *row = pick(random, 4) ? pick_row(random, rows) : rows[0];
    g_autofree char *name = shape < 0 ? g_strdup_printf("%s.%s", object->id, row->key)
                            : object->class == OBJECT_AREA
                                ? g_strdup_printf("%s.shape.%s", object->id, row->key)
                                : g_strdup_printf("%s.shapes.%d.%s", object->id, shape, row->key);
    scene_set(draft, name, pick_value(random, row), NULL);
}

static void change_at_random(GRand *random, Scene *draft, const Scene *stock)
{
    const Object *object = scene_object(draft, pick(random, scene_count(draft)));
    const char *other = scene_object(draft, pick(random, scene_count(draft)))->id;
    int choice = pick(random, 12);
    if (scene_count(draft) < 30) {
        g_strfreev(scene_paste(draft, stock));
    } else if (choice == 0) {
        scene_remove_with_dependants(draft, IDS(object->id));
    } else if (choice == 1) {
        g_autofree char *id = scene_unique_id(draft, "renamed");
        g_assert_true(scene_rename(draft, object->id, id, NULL));
    } else if (choice == 2) {
        scene_reorder(draft, IDS(other, object->id, scene_object(draft, 0)->id));
    } else if (choice == 3) {
        g_autofree char *id = scene_unique_id(draft, "new");
        scene_insert(draft, (const Object *[]){object_new("note", id)},
                     (int[]){pick(random, scene_count(draft))}, 1);
    } else {
        set_at_random(random, draft, object);
    }
}

static Edit *through_json(const Edit *edit)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) json = edit_to_json(edit);
    g_autofree char *text = json_text_line(json);
    g_autoptr(json_t) parsed = json_text_parse(text, strlen(text), NULL, &error);
    Edit *copy = edit_from_json(parsed, &error);
    g_assert_no_error(error);
    g_assert_cmpint(edit_effect(copy), ==, edit_effect(edit));
    return copy;
}

static void test_random_edits(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(Scene) start = load_sample("version-1.carom", NULL), scene = scene_copy(start);
    g_autoptr(Edit) all = edit_new("All");
    for (int round = 0; round < 120; round++) {
        g_autoptr(Scene) draft = scene_copy(scene), replayed = scene_copy(scene);
        for (int count = 1 + pick(random, 12); count > 0; count--)
            change_at_random(random, draft, start);
        g_autoptr(Edit) edit = edit_between("Random", scene, draft), stored = through_json(edit),
                        so_far = all;

        apply(stored, replayed);
        assert_same_scene(replayed, draft);
        g_assert_true(edit_revert(stored, replayed, NULL));
        assert_same_scene(replayed, scene);
        apply(edit, scene);
        all = edit_merge(so_far, edit);
    }
    g_autoptr(Scene) at_once = scene_copy(start);
    apply(all, at_once);
    assert_same_scene(at_once, scene);
    g_assert_true(edit_revert(all, scene, NULL));
    assert_same_scene(scene, start);
}

static void test_damaged_json(void)
{
    static const char *const operations[] = {
        "5",
        "{'op': 'explode'}",
        "{'op': 'add', 'index': -1, 'object': {'id': 'a', 'type': 'body'}}",
        "{'op': 'add', 'index': 0}",
        "{'op': 'rename', 'effect': 'state', 'before': null, 'after': 'b'}",
        "{'op': 'reorder', 'effect': 'state', 'before': [], 'after': [1]}",
        "{'op': 'set', 'effect': 'state', 'id': 'a', 'key': 'x', 'type': 'odd', 'before': 1, 'after': 2}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++) {
        g_autofree char *text =
            g_strdelimit(g_strdup_printf("{'name': '', 'operations': [%s]}", operations[i]), "'", '"');
        g_autoptr(json_t) json = json_text_parse(text, strlen(text), NULL, NULL);
        g_autoptr(GError) error = NULL;
        g_assert_nonnull(json);
        g_assert_null(edit_from_json(json, &error));
        g_assert_nonnull(error);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/effects", test_effects);
    g_test_add_func("/edit/another-scene", test_applies_to_another_scene);
    g_test_add_func("/edit/rename", test_rename_keeps_the_object);
    g_test_add_func("/edit/all-or-nothing", test_all_or_nothing);
    g_test_add_func("/edit/merge", test_a_drag_merges_into_one_set);
    g_test_add_func("/edit/random", test_random_edits);
    g_test_add_func("/edit/damaged-json", test_damaged_json);
    return g_test_run();
}
