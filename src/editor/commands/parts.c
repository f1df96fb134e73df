/* Saving, reading and placing parts. */
#include "config.h"

#include "editor/commands/parts.h"

#include "editor/commands/clipboard.h"
#include "editor/document/rounding.h"
#include "editor/operations/arrange.h"
#include "editor/operations/build.h"
#include "editor/operations/grouping.h"
#include "editor/operations/instances.h"
#include "editor/operations/pick.h"
#include "formats/files/scene-file.h"
#include "render/objects/extent.h"
#include "scene/formula-names.h"
#include "scene/nesting.h"
#include "scene/references.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#define EXTENSION ".carom"

enum {
    LONGEST_NAME = 50,
    PLACES_TRIED = 15,
};

#define REFUSE(...) scene_fail(error, SCENE_ERROR_BAD_VALUE, __VA_ARGS__)

char *parts_dup_user_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "carom", "parts", NULL);
}

char *part_dup_name(const char *path)
{
    char *name = g_filename_display_basename(path);
    if (g_str_has_suffix(name, EXTENSION) && !g_str_equal(name, EXTENSION))
        name[strlen(name) - strlen(EXTENSION)] = '\0';
    return name;
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    g_autofree char *first = part_dup_name(*(char *const *)a), *second = part_dup_name(*(char *const *)b);
    return g_utf8_collate(first, second);
}

GStrv parts_list(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *file; files && (file = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (*file != '.' && g_str_has_suffix(file, EXTENSION) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    g_ptr_array_sort(paths, compare_paths);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

static bool check_name(const char *name, GError **error)
{
    if (!*name)
        return REFUSE(_("A part needs a name."));
    if (*name == '.' || strchr(name, G_DIR_SEPARATOR))
        return REFUSE(_("A part’s name must not start with a full stop or contain a slash."));
    return g_utf8_strlen(name, -1) <= LONGEST_NAME ||
           REFUSE(_("The name is too long: the limit in letters is %d."), LONGEST_NAME);
}

char *part_dup_user_path(const char *name, GError **error)
{
    if (!check_name(name, error))
        return NULL;
    g_autofree char *folder = parts_dup_user_folder();
    return g_strconcat(folder, G_DIR_SEPARATOR_S, name, EXTENSION, NULL);
}

/* The one group that these are, or NULL. */
static const Object *find_only_group(const Scene *scene, const char *const *ids)
{
    g_autoptr(GPtrArray) outermost = scene_list_outermost(scene, ids);
    const Object *object = outermost->len == 1 ? scene_find(scene, outermost->pdata[0]) : NULL;
    return object_as_group(object) ? object : NULL;
}

/* Its id; the group is made if they are anything else. NULL for nothing. */
static char *make_one_group(Scene *scene, const char *const *ids, const char *stem)
{
    const Object *group = find_only_group(scene, ids);
    return group ? g_strdup(group->id) : group_objects(scene, ids, stem);
}

static Aabb bounds_of_scene(const Scene *scene)
{
    g_autoptr(Simulation) frame = simulation_new(scene);
    return shown_scene_bounds(frame);
}

static bool is_shared_variable(const Scene *part, const Object *object)
{
    return object_as_variable(object) && !scene_folder_of(part, object->id);
}

/* Variables beside the one group are shared by all instances. In any other scene they are the part's own. */
static Selection *list_contents(const Scene *part)
{
    g_autoptr(Selection) all = selection_new(NULL);
    g_autoptr(Selection) unshared = selection_new(NULL);
    for (int i = 0; i < scene_count(part); i++) {
        selection_add(all, scene_object(part, i)->id);
        if (!is_shared_variable(part, scene_object(part, i)))
            selection_add(unshared, scene_object(part, i)->id);
    }
    return find_only_group(part, selection_ids(unshared)) ? g_steal_pointer(&unshared)
                                                          : g_steal_pointer(&all);
}

Scene *part_load(const char *path, GStrv *warnings, GError **error)
{
    g_auto(LoadReport) report = {0};
    g_autoptr(Scene) scene = scene_load(path, &report, error);
    if (!scene)
        return NULL;
    g_autoptr(Selection) contents = list_contents(scene);
    g_autofree char *name = part_dup_name(path);
    g_autofree char *id = make_one_group(scene, selection_ids(contents), name);
    if (!id || scene_count(scene) == 1) {
        g_autofree char *shown = g_filename_display_name(path);
        REFUSE(_("%s: The part has no objects in it."), shown);
        return NULL;
    }
    instance_define(scene, id, name);
    fragment_make_paths_absolute(scene, scene_folder(scene));
    if (warnings)
        *warnings = g_steal_pointer(&report.warnings);
    return g_steal_pointer(&scene);
}

/* Also those that the variables' own formulas name. */
static void add_named_variables(Scene *fragment, const Scene *scene)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (int user = 0; user < scene_count(fragment); user++) {
        for (int i = 0; i < scene_count(scene); i++) {
            const Object *variable = scene_object(scene, i);
            if (!object_as_variable(variable) || scene_find(fragment, variable->id))
                continue;
            g_hash_table_remove_all(wanted);
            g_hash_table_add(wanted, variable->id);
            if (object_formulas_name_any(scene_object(fragment, user), scene, wanted))
                scene_add(fragment, object_ref(variable));
        }
    }
}

static bool write_part(const Scene *scene, const char *id, const char *path, GError **error)
{
    g_autoptr(Scene) fragment = instance_extract(scene, id);
    if (!fragment)
        return REFUSE(_("A joint can be saved only with the things that it joins."));
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return REFUSE("%s: %s", folder, g_strerror(errno));

    g_autoptr(Scene) part = scene_new();
    add_named_variables(fragment, scene);
    Object *group = scene_alter(fragment, id);
    group->hidden = group->locked = false;
    fragment_make_paths_absolute(fragment, scene_folder(scene));
    Aabb box = bounds_of_scene(fragment);
    Vec2 middle = aabb_is_empty(box) ? vec2(0, 0)
                                     : vec2_round_to_resolution(aabb_center(box),
                                                                fmax(vec2_length(aabb_size(box)), 1e-9) / 10);
    arrange_add_copy(part, fragment, vec2_negate(middle));
    return scene_save(part, path, error);
}

bool part_save(CaromDocument *document, const char *name, GError **error)
{
    carom_document_cancel_tool(document);
    g_autofree char *path = part_dup_user_path(name, error);
    if (!path)
        return false;
    g_autoptr(Scene) start = scene_copy(carom_document_get_scene(document));
    g_autofree char *id = make_one_group(start, carom_document_get_selection(document), name);
    if (!id)
        return REFUSE(_("Select what the part is to be made of."));
    instance_define(start, id, name);
    if (!write_part(start, id, path, error))
        return false;

    g_autoptr(Scene) draft = carom_document_draft(document);
    g_free(id);
    id = make_one_group(draft, carom_document_get_selection(document), name);
    instance_define(draft, id, name);
    if (!carom_document_commit(document, draft, _("Save as Part"), NULL, error))
        return false;
    carom_document_select_one(document, id);
    return true;
}

/* The middle of the view, or else beside or above it; the middle again if nothing in view is free. */
static Vec2 find_free_spot(CaromDocument *document, Vec2 size)
{
    const Camera *camera = carom_document_get_camera(document);
    for (int i = 0; i < PLACES_TRIED; i++) {
        static const int columns[] = {0, 1, -1, 2, -2};
        int row = i / (int)G_N_ELEMENTS(columns);
        Vec2 step = vec2(columns[i % G_N_ELEMENTS(columns)] * size.x, row * size.y);
        Vec2 spot = vec2_add_scaled(camera->center, step, 1.25), half = vec2_scale(size, 0.5);
        g_autoptr(GPtrArray) near = pick_bodies_near(carom_document_get_simulation(document),
                                                     (Aabb){vec2_sub(spot, half), vec2_add(spot, half)});
        if (near->len == 0 && aabb_contains(camera_view(camera, 0), (Aabb){spot, spot}))
            return spot;
    }
    return camera->center;
}

/* The part has just been added to the draft, after its first `count` objects. */
static void use_known_variables(Scene *draft, int count, const Scene *part)
{
    for (int i = scene_count(part) - 1; i >= 0; i--) {
        const char *id = scene_object(part, i)->id;
        if (!is_shared_variable(part, scene_object(part, i)) || !object_as_variable(scene_find(draft, id)) ||
            scene_index_of(draft, id) >= count)
            continue;
        g_autofree char *twin = g_strdup(scene_object(draft, count + i)->id);
        scene_redirect(draft, twin, id);
        scene_remove(draft, (const char *[]){twin, NULL});
    }
}

static void deselect_variables(CaromDocument *document)
{
    g_autoptr(Selection) rest = selection_new(NULL);
    for (const char *const *id = carom_document_get_selection(document); *id; id++)
        if (!object_as_variable(scene_find(carom_document_get_scene(document), *id)))
            selection_add(rest, *id);
    carom_document_select(document, selection_ids(rest));
}

bool part_place(CaromDocument *document, const char *path, GError **error)
{
    g_auto(GStrv) warnings = NULL;
    g_autoptr(Scene) part = part_load(path, &warnings, error);
    if (!part)
        return false;
    carom_document_cancel_tool(document);
    Aabb box = bounds_of_scene(part);
    Vec2 shift = aabb_is_empty(box) ? vec2(0, 0)
                                    : vec2_sub(find_free_spot(document, aabb_size(box)), aabb_center(box));
    g_autoptr(Scene) draft = carom_document_draft(document);
    int count = scene_count(draft);
    arrange_add_copy(draft, part,
                     vec2_round_to_resolution(shift, 1 / carom_document_get_camera(document)->scale));
    use_known_variables(draft, count, part);
    if (!build_commit(document, draft, _("Place Part")))
        return true;
    deselect_variables(document);
    if (warnings && warnings[0])
        carom_document_notify_user(document, warnings[0]);
    return true;
}
