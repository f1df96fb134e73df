/* Walks a group's members. Groups that hold one another do no harm, as each is visited once. */
#include "scene/members.h"

GPtrArray *scene_list_members(const Scene *scene, const char *id)
{
    GPtrArray *found = g_ptr_array_new();
    const Object *top = scene_find(scene, id);
    if (top)
        g_ptr_array_add(found, (gpointer)top);
    if (!object_as_group(top))
        return found;

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_hash_table_add(seen, (gpointer)top);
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
