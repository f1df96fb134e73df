/* Making, dissolving and filling groups. */
#include "editor/operations/grouping.h"

#include "editor/operations/build.h"
#include "scene/nesting.h"
#include "scene/references.h"

/* `removed` and `added` may be NULL. */
static void change_members(Scene *draft, const char *id, const Selection *removed, const char *const *added)
{
    g_autoptr(Selection) members = selection_new(NULL);
    for (GStrv member = scene_find(draft, id)->group.members; *member; member++)
        if (!removed || !selection_has(removed, *member))
            selection_add(members, *member);
    for (; added && *added; added++)
        if (!g_str_equal(*added, id))
            selection_add(members, *added);
    build_set(scene_alter(draft, id), "members", g_variant_new_strv(selection_ids(members), -1));
}

void group_move_into(Scene *draft, const char *group, const char *const *ids)
{
    g_autoptr(Selection) moved = selection_new(ids);
    g_autoptr(Selection) folders = selection_new(NULL);
    for (const char *const *id = selection_ids(moved); *id; id++) {
        const Object *folder = scene_folder_of(draft, *id);
        if (folder && g_strcmp0(folder->id, group) != 0)
            selection_add(folders, folder->id);
    }
    if (group)
        change_members(draft, group, NULL, selection_ids(moved));
    g_autoptr(Selection) emptied = selection_new(NULL);
    for (const char *const *id = selection_ids(folders); *id; id++) {
        change_members(draft, *id, moved, NULL);
        if (!scene_find(draft, *id)->group.members[0])
            selection_add(emptied, *id);
    }
    if (selection_count(emptied) > 0)
        scene_remove_with_dependants(draft, selection_ids(emptied));
}

char *group_objects(Scene *draft, const char *const *ids, const char *stem)
{
    g_autoptr(Scene) before = scene_copy(draft);
    g_auto(GStrv) all = scene_dup_with_attachments(before, ids);
    if (!all[0])
        return NULL;
    g_autoptr(GPtrArray) members = scene_list_outermost(before, (const char *const *)all);
    const Object *folder = scene_common_folder(before, (const char *const *)members->pdata);
    char *id = g_strdup(build_object(draft, "group", stem)->id);
    if (folder)
        change_members(draft, folder->id, NULL, (const char *[]){id, NULL});
    group_move_into(draft, id, (const char *const *)members->pdata);
    return id;
}

void group_dissolve(Scene *draft, const char *id, Selection *freed)
{
    g_auto(GStrv) members = g_strdupv(scene_find(draft, id)->group.members);
    g_autoptr(GArray) referrers = scene_list_referrers(draft, id);
    for (guint i = 0; i < referrers->len; i++) {
        const Object *holder = scene_object_in(draft, g_array_index(referrers, SceneSlot, i));
        g_autofree char *holder_id = g_strdup(holder->id);
        if (object_as_group(holder) && g_strv_contains((const char *const *)holder->group.members, id))
            change_members(draft, holder_id, NULL, (const char *const *)members);
    }
    scene_remove_with_dependants(draft, (const char *[]){id, NULL});
    for (GStrv member = members; *member; member++)
        selection_add(freed, *member);
}

void group_adopt_additions(CaromDocument *document, Scene *draft, const char *const *originals)
{
    const Scene *before = carom_document_get_scene(document);
    const Object *folder = scene_common_folder(before, originals);
    if (!folder)
        return;
    g_autoptr(Selection) added = selection_new(NULL);
    for (int i = 0; i < scene_count(draft); i++) {
        const char *id = scene_object(draft, i)->id;
        if (!scene_find(before, id) && !simulation_is_copy(carom_document_get_simulation(document), id) &&
            !scene_folder_of(draft, id))
            selection_add(added, id);
    }
    if (selection_count(added) > 0 && object_as_group(scene_find(draft, folder->id)))
        change_members(draft, folder->id, NULL, selection_ids(added));
}
