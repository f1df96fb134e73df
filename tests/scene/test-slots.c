/* After seeded random changes, some of them undone, a scene agrees with a plain list of its objects. */
#include "support.h"

#include "scene/references.h"

enum {
    SEEDS = 6,
    CHANGES = 1500,
    IDS_IN_USE = 150,
};

typedef struct {
    Scene *scene;
    GPtrArray *ids; /* interned, in order */
    GRand *random;
} Trial;

static int pick(const Trial *trial, int count)
{
    return g_rand_int_range(trial->random, 0, count);
}

static const char *numbered_id(int number)
{
    g_autofree char *id = g_strdup_printf("o%d", number);
    return g_intern_string(id);
}

static const char *any_id(const Trial *trial)
{
    return numbered_id(pick(trial, IDS_IN_USE));
}

static Object *new_tracer(const Trial *trial, const char *id)
{
    Object *tracer = object_new("tracer", id);
    tracer->tracer.follows = g_strdup(any_id(trial));
    return tracer;
}

static void insert(Trial *trial)
{
    const Object *objects[3];
    int indices[3], count = 0;
    for (int index = pick(trial, IDS_IN_USE); count < 3; index += 1 + pick(trial, 9)) {
        const char *id = any_id(trial);
        if (g_ptr_array_find(trial->ids, id, NULL))
            break;
        g_ptr_array_insert(trial->ids, MIN(index, (int)trial->ids->len), (gpointer)id);
        objects[count] = new_tracer(trial, id);
        indices[count++] = index;
    }
    scene_insert(trial->scene, objects, indices, count);
}

static void remove_some(Trial *trial)
{
    const char *const *ids = IDS(any_id(trial), any_id(trial));
    g_ptr_array_remove(trial->ids, (gpointer)ids[0]);
    g_ptr_array_remove(trial->ids, (gpointer)ids[1]);
    scene_remove(trial->scene, ids);
}

static void rename_one(Trial *trial)
{
    const char *id = any_id(trial);
    int index = pick(trial, IDS_IN_USE);
    if (index < (int)trial->ids->len && !g_ptr_array_find(trial->ids, id, NULL)) {
        trial->ids->pdata[index] = (gpointer)id;
        scene_replace_at(trial->scene, index, new_tracer(trial, id));
    }
}

static void alter(Trial *trial)
{
    const char *id = any_id(trial);
    if (!g_ptr_array_find(trial->ids, id, NULL))
        return;
    Tracer *tracer = &scene_alter(trial->scene, id)->tracer;
    g_free(tracer->follows);
    tracer->follows = g_strdup(any_id(trial));
}

static void exchange(Trial *trial)
{
    const char *first = any_id(trial), *second = any_id(trial);
    guint a, b;
    if (g_ptr_array_find(trial->ids, first, &a) && g_ptr_array_find(trial->ids, second, &b)) {
        trial->ids->pdata[MIN(a, b)] = (gpointer)first;
        trial->ids->pdata[MAX(a, b)] = (gpointer)second;
    }
    scene_reorder(trial->scene, IDS(first, second));
}

static void change(Trial *trial)
{
    static void (*const changes[])(Trial *) = {insert, insert, remove_some, rename_one, alter, exchange};
    changes[pick(trial, G_N_ELEMENTS(changes))](trial);
}

static void check(const Trial *trial)
{
    Scene *scene = trial->scene;
    g_assert_cmpint(scene_count(scene), ==, trial->ids->len);
    for (int number = 0; number < IDS_IN_USE; number++) {
        guint index;
        bool present = g_ptr_array_find(trial->ids, numbered_id(number), &index);
        g_assert_cmpint(scene_index_of(scene, numbered_id(number)), ==, present ? (int)index : -1);
    }
    const char *id = any_id(trial);
    g_autoptr(GArray) referrers = scene_list_referrers(scene, id);
    int naming = 0;
    for (int i = 0; i < scene_count(scene); i++) {
        naming += g_str_equal(scene_object(scene, i)->tracer.follows, id);
        /* Slots are used again. */
        g_assert_cmpint(scene_slot_at(scene, i), <, IDS_IN_USE + 20);
    }
    g_assert_cmpint(referrers->len, ==, naming);
    for (guint i = 0; i < referrers->len; i++)
        g_assert_cmpstr(scene_object_in(scene, g_array_index(referrers, SceneSlot, i))->tracer.follows, ==,
                        id);
}

static void change_and_undo(Trial *trial)
{
    g_autoptr(Scene) before = scene_copy(trial->scene);
    GPtrArray *ids = g_ptr_array_copy(trial->ids, NULL, NULL);
    SceneMark mark = scene_begin_changes(trial->scene);
    for (int i = pick(trial, 6); i > 0; i--)
        change(trial);
    check(trial);
    scene_undo_changes(trial->scene, mark);
    g_ptr_array_unref(trial->ids);
    trial->ids = ids;
    for (int i = 0; i < scene_count(before); i++)
        g_assert_true(scene_object(trial->scene, i) == scene_object(before, i));
}

static void test_random_changes(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Trial trial = {scene_new(), g_ptr_array_new(), random};
        for (int i = 0; i < CHANGES; i++) {
            bool nested = pick(&trial, 2) == 0;
            if (nested)
                scene_begin_changes(trial.scene);
            change(&trial);
            if (pick(&trial, 4) == 0)
                change_and_undo(&trial);
            if (nested)
                scene_keep_changes(trial.scene);
            if (pick(&trial, 50) == 0) {
                g_autoptr(Scene) old = trial.scene;
                trial.scene = scene_copy_with_mentions(old);
            }
            check(&trial);
        }
        scene_free(trial.scene);
        g_ptr_array_unref(trial.ids);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/slots/random-changes", test_random_changes);
    return g_test_run();
}
