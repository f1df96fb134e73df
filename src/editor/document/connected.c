/* What hangs together by joints. */
#include "editor/document/connected.h"

#include "editor/document/objects.h"
#include "scene/anchor.h"
#include "scene/references.h"

static void note_joint(GHashTable *joints_on, const char *id, const Object *joint)
{
    if (id && !g_hash_table_contains(joints_on, id))
        g_hash_table_insert(joints_on, (gpointer)id, g_ptr_array_new());
    if (id)
        g_ptr_array_add(g_hash_table_lookup(joints_on, id), (gpointer)joint);
}

/* From an id to an array of the joints on it. */
static GHashTable *index_joints(const Scene *scene)
{
    GHashTable *joints_on =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        if (object_as_joint(object)) {
            note_joint(joints_on, object->joint.a, object);
            note_joint(joints_on, object->joint.b, object);
        }
    }
    return joints_on;
}

/* A pinned particle counts, as it is part of its cloth or rope. */
static bool is_movable(const Scene *scene, const char *id)
{
    const Object *object = scene_find(scene, id);
    return object && !object_is_static_body(object);
}

Selection *find_connected(const Scene *scene, const char *const *ids)
{
    g_autoptr(GHashTable) joints_on = index_joints(scene);
    Selection *found = selection_new(ids);
    for (int i = 0; i < selection_count(found); i++) {
        const Joint *joint = object_as_joint(scene_find(scene, selection_ids(found)[i]));
        const GPtrArray *joints = g_hash_table_lookup(joints_on, selection_ids(found)[i]);
        for (guint k = 0; joints && k < joints->len; k++)
            selection_add(found, ((const Object *)joints->pdata[k])->id);
        if (joint && is_movable(scene, joint->a))
            selection_add(found, joint->a);
        if (joint && is_movable(scene, joint->b))
            selection_add(found, joint->b);
    }
    g_auto(GStrv) with_attachments = scene_dup_with_attachments(scene, selection_ids(found));
    for (GStrv id = with_attachments; *id; id++)
        selection_add(found, *id);
    return found;
}

static void grow_machine(Selection *machine, const Scene *scene, GHashTable *joints_on,
                         const Selection *given)
{
    for (int i = 0; i < selection_count(machine); i++) {
        const char *id = selection_ids(machine)[i];
        const GPtrArray *joints = g_hash_table_lookup(joints_on, id);
        for (guint k = 0; joints && k < joints->len; k++) {
            const Object *joint = joints->pdata[k];
            const char *other = g_strcmp0(joint->joint.a, id) == 0 ? joint->joint.b : joint->joint.a;
            if (is_movable(scene, other) || selection_has(given, other)) {
                selection_add(machine, other);
                selection_add(machine, joint->id);
            }
        }
    }
}

static Selection *find_carrier(GHashTable *machine_of, const Object *object)
{
    for (int i = 0; i < object_anchor_count(object); i++) {
        const char *frame = object_anchor(object, i).frame;
        if (frame && g_hash_table_contains(machine_of, frame))
            return g_hash_table_lookup(machine_of, frame);
    }
    return NULL;
}

GPtrArray *find_machines(const Scene *scene, const char *const *ids)
{
    g_autoptr(GHashTable) joints_on = index_joints(scene);
    g_autoptr(GHashTable) machine_of = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Selection) given = selection_new(ids);
    GPtrArray *machines = g_ptr_array_new_with_free_func((GDestroyNotify)selection_free);
    for (const char *const *id = ids; *id; id++) {
        const Object *object = scene_find(scene, *id);
        if (!object || !object_start(object) || g_hash_table_contains(machine_of, *id))
            continue;
        Selection *machine = selection_new((const char *[]){*id, NULL});
        grow_machine(machine, scene, joints_on, given);
        for (const char *const *part = selection_ids(machine); *part; part++)
            g_hash_table_insert(machine_of, (gpointer)*part, machine);
        g_ptr_array_add(machines, machine);
    }
    for (const char *const *id = ids; *id; id++) {
        const Object *object = scene_find(scene, *id);
        if (!object || g_hash_table_contains(machine_of, *id))
            continue;
        Selection *carrier = find_carrier(machine_of, object);
        if (carrier)
            selection_add(carrier, *id);
        else
            g_ptr_array_add(machines, selection_new((const char *[]){*id, NULL}));
    }
    return machines;
}
