/* Walks a group's members. Groups that hold one another do no harm, as each is visited once. */
#include "scene/members.h"

GPtrArray *scene_list_members(const Scene *scene, const char *id)
{
    return scene_list_members_of_all(scene, (const char *[]){id, NULL});
}

GPtrArray *scene_list_members_of_all(const Scene *scene, const char *const *ids)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (; *ids; ids++) {
        const Object *object = scene_find(scene, *ids);
        if (object && g_hash_table_add(seen, (gpointer)object))
            g_ptr_array_add(found, (gpointer)object);
    }
    for (guint i = 0; i < found->len; i++) {
        const Group *group = object_as_group(found->pdata[i]);
        for (GStrv member = group ? group->members : NULL; member && *member; member++) {
            const Object *object = scene_find(scene, *member);
            if (object && g_hash_table_add(seen, (gpointer)object))
                g_ptr_array_add(found, (gpointer)object);
        }
    }
    return found;
}
