/* What hangs together by joints. */
#include "editor/document/connected.h"

#include "editor/document/objects.h"

static void note_joint(GHashTable *joints_on, const char *id, const Object *joint)
{
    if (id && !g_hash_table_contains(joints_on, id))
        g_hash_table_insert(joints_on, (gpointer)id, g_ptr_array_new());
    if (id)
        g_ptr_array_add(g_hash_table_lookup(joints_on, id), joint->id);
}

static void add_if_movable(Selection *selection, const Scene *scene, const char *id)
{
    const Object *object = scene_find(scene, id);
    if (object && (object->class == OBJECT_PARTICLE || !object_is_fixed(object)))
        selection_add(selection, id);
}

Selection *find_connected(const Scene *scene, const char *const *ids)
{
    g_autoptr(GHashTable) joints_on =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object->class == OBJECT_JOINT) {
            note_joint(joints_on, object->joint.a, object);
            note_joint(joints_on, object->joint.b, object);
        }
    }
    Selection *found = selection_new(ids);
    for (int i = 0; i < selection_count(found); i++) {
        const Object *object = scene_find(scene, selection_ids(found)[i]);
        const GPtrArray *joints = g_hash_table_lookup(joints_on, selection_ids(found)[i]);
        for (guint k = 0; joints && k < joints->len; k++)
            selection_add(found, g_ptr_array_index(joints, k));
        if (object && object->class == OBJECT_JOINT) {
            add_if_movable(found, scene, object->joint.a);
            add_if_movable(found, scene, object->joint.b);
        }
    }
    return found;
}
