/* What groups mean for selecting. */
#include "editor/document/folders.h"

#include "scene/members.h"
#include "scene/nesting.h"

Selection *selection_with_contents(const Scene *scene, const char *const *ids)
{
    Selection *all = selection_new(ids);
    g_autoptr(GPtrArray) contents = ids && scene_has_groups(scene) ? scene_list_contents(scene, ids) : NULL;
    for (guint i = 0; contents && i < contents->len; i++)
        selection_add(all, contents->pdata[i]);
    return all;
}

Selection *selected_contents(CaromDocument *document)
{
    const char *const *ids = carom_document_get_selection(document);
    Selection *all = selection_with_contents(carom_document_get_scene(document), ids);
    /* The groups that an emitter made are in the run alone. */
    const Simulation *frame = carom_document_get_simulation(document);
    for (; *ids; ids++) {
        if (!object_as_group(scene_find(simulation_scene(frame), *ids)) || !simulation_is_copy(frame, *ids))
            continue;
        g_autoptr(GPtrArray) members = scene_list_members(simulation_scene(frame), *ids);
        for (guint i = 0; i < members->len; i++)
            selection_add(all, ((const Object *)members->pdata[i])->id);
    }
    return all;
}

static GHashTable *find_entered_folders(CaromDocument *document, const Scene *scene)
{
    GHashTable *entered = g_hash_table_new(NULL, NULL);
    for (const char *const *id = carom_document_get_selection(document); *id; id++) {
        const Object *folder = scene_folder_of(scene, *id);
        while (folder && g_hash_table_add(entered, (gpointer)folder))
            folder = scene_folder_of(scene, folder->id);
    }
    return entered;
}

const Object *selectable_for(CaromDocument *document, const Object *object)
{
    const Scene *scene = simulation_scene(carom_document_get_simulation(document));
    if (!object || !scene_folder_of(scene, object->id))
        return object;
    g_autoptr(GHashTable) entered = find_entered_folders(document, scene);
    const Object *folder;
    while ((folder = scene_folder_of(scene, object->id)) && !g_hash_table_contains(entered, folder))
        object = folder;
    return object;
}

const Object *child_toward(const Scene *scene, const Object *folder, const Object *object)
{
    while (object && scene_folder_of(scene, object->id) != folder)
        object = scene_folder_of(scene, object->id);
    return object;
}
