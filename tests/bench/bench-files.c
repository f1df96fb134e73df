/* Times saving, loading and editing large scenes, and how those times grow with size. */
#include "formats/files/scene-file.h"
#include "formats/json/json.h"
#include "scene/edit.h"
#include "scene/poses.h"
#include "scene/references.h"

#include <glib/gstdio.h>

enum {
    SMALL = 10000,
    LARGE = 100000,
    ROUNDS = 3,
};

/* In seconds. */
typedef struct {
    double save, load, parse, edit_one, edit_all, remove_all;
} Times;

static double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static Vec2 random_vector(GRand *random)
{
    double x = g_rand_double(random);
    return vec2(x, g_rand_double(random));
}

/* As a run leaves it, with every digit of every number in use: four bodies to each joint. */
static Scene *make_scene(int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Scene *scene = scene_new();
    for (int i = 0; i < count; i++) {
        const char *type = i % 5 == 4 ? "rod" : "body";
        g_autofree char *id = scene_unique_id(scene, type);
        Object *object = object_new(type, id);
        if (object->class == OBJECT_JOINT) {
            object->joint.a = g_strdup(scene_object(scene, i - 2)->id);
            object->joint.b = g_strdup(scene_object(scene, i - 1)->id);
        } else {
            object->body.start = (Kinematics){random_vector(random), g_rand_double(random),
                                              random_vector(random), g_rand_double(random)};
            object_add_shape(object, i % 2 ? SHAPE_BOX : SHAPE_CIRCLE)->material.restitution = 0.3;
        }
        scene_add(scene, object);
    }
    scene_resolve(scene);
    return scene;
}

/* From the copy of the draft to the undoing of the edit. */
static double time_edit(Scene *scene, int count, bool remove)
{
    gint64 start = g_get_monotonic_time();
    g_autoptr(Scene) draft = scene_copy(scene);
    g_autofree const char **ids = g_new0(const char *, count + 1);
    for (int i = 0; i < count; i++) {
        ids[i] = scene_object(scene, i)->id;
        if (!remove && scene_object(scene, i)->class == OBJECT_BODY)
            scene_alter(draft, ids[i])->body.start.position.x += 1;
    }
    if (remove)
        scene_remove_with_dependants(draft, ids);
    g_autoptr(Edit) edit = edit_between("Edit", scene, draft);
    if (!edit_apply(edit, scene, NULL) || !edit_revert(edit, scene, NULL))
        g_error("The edit was refused");
    return seconds_since(start);
}

static Times measure(int count, const char *path)
{
    Times times;
    g_autoptr(Scene) scene = make_scene(count);
    gint64 start = g_get_monotonic_time();
    bool saved = scene_save(scene, path, NULL);
    times.save = seconds_since(start);

    start = g_get_monotonic_time();
    g_autoptr(Scene) loaded = scene_load(path, NULL, NULL);
    times.load = seconds_since(start);
    if (!saved || !loaded)
        g_error("%s could not be saved and loaded", path);

    g_autofree char *text = scene_write(scene);
    start = g_get_monotonic_time();
    json_decref(json_loads(text, 0, NULL));
    times.parse = seconds_since(start);

    times.edit_one = time_edit(scene, 1, false);
    times.edit_all = time_edit(scene, count, false);
    times.remove_all = time_edit(scene, count, true);
    return times;
}

static Times best_of_rounds(int count, const char *path)
{
    Times best = measure(count, path);
    for (int round = 1; round < ROUNDS; round++) {
        Times times = measure(count, path);
        best = times.save + times.load < best.save + best.load ? times : best;
    }
    return best;
}

static void print_row(const char *task, double small, double large)
{
    g_print("%-32s %10.1f %10.1f %8.1f\n", task, 1000 * small, 1000 * large, large / small);
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp("carom-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "large.carom", NULL);
    Times small = best_of_rounds(SMALL, path), large = best_of_rounds(LARGE, path);
    g_remove(path);
    g_rmdir(folder);

    g_print("%-32s %10d %10d %8s\n", "ms for this many objects", SMALL, LARGE, "growth");
    print_row("save", small.save, large.save);
    print_row("load", small.load, large.load);
    print_row("jansson alone, parse and free", small.parse, large.parse);
    print_row("move one and undo", small.edit_one, large.edit_one);
    print_row("move all and undo", small.edit_all, large.edit_all);
    print_row("remove all and undo", small.remove_all, large.remove_all);
    return 0;
}
