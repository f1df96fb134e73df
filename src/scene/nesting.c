/* Works out each object's place among the groups. Nothing here recurses over groups, so any depth will do. */
#include "scene/nesting.h"

#include "scene/descriptor.h"
#include "scene/members.h"
#include "scene/references.h"

enum {
    UNKNOWN_DEPTH = -1,
    BEING_VISITED = -2,
    LONGEST_CHAIN = 4, /* of attachments: a drive names a gear, which names a hinge, which names a body */
};

typedef struct {
    SceneSlot folder;
    int depth;
    bool hidden, locked; /* by a group */
} Nest;

static const Nest AT_TOP = {NO_SLOT};

static Nest *nest_at(GArray *nesting, SceneSlot slot)
{
    return &g_array_index(nesting, Nest, slot);
}

static void note_members(GArray *nesting, const Scene *scene, const char *const *groups)
{
    for (; *groups; groups++) {
        SceneSlot folder = scene_slot_of(scene, *groups);
        for (GStrv id = scene_object_in(scene, folder)->group.members; *id; id++) {
            SceneSlot slot = scene_slot_of(scene, *id);
            if (slot >= 0 && nest_at(nesting, slot)->folder == NO_SLOT)
                nest_at(nesting, slot)->folder = folder;
        }
    }
}

/* Climbs to a folder of known depth, and numbers the way back. A climb that meets itself is cut there. */
static void find_depth(GArray *nesting, SceneSlot slot, GArray *way)
{
    g_array_set_size(way, 0);
    for (; slot != NO_SLOT && nest_at(nesting, slot)->depth == UNKNOWN_DEPTH;
         slot = nest_at(nesting, slot)->folder) {
        Nest *nest = nest_at(nesting, slot);
        nest->depth = BEING_VISITED;
        g_array_append_val(way, slot);
        if (nest->folder != NO_SLOT && nest_at(nesting, nest->folder)->depth == BEING_VISITED)
            nest->folder = NO_SLOT;
    }
    for (guint i = way->len; i-- > 0;) {
        Nest *nest = nest_at(nesting, g_array_index(way, SceneSlot, i));
        nest->depth = nest->folder == NO_SLOT ? 0 : nest_at(nesting, nest->folder)->depth + 1;
    }
}

static void hand_down(GArray *nesting, const Scene *scene, const char *const *groups, bool hides)
{
    g_autoptr(GPtrArray) givers = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (; *groups; groups++)
        if (hides ? scene_find(scene, *groups)->hidden : scene_find(scene, *groups)->locked)
            g_ptr_array_add(givers, (gpointer)*groups);
    g_autoptr(GPtrArray) heirs = scene_list_members_of_all(scene, (const char *const *)givers->pdata);
    for (guint i = 0; i < heirs->len; i++) {
        Nest *nest = nest_at(nesting, scene_slot_of(scene, ((const Object *)heirs->pdata[i])->id));
        *(hides ? &nest->hidden : &nest->locked) = true;
    }
}

static Nest nest_in(const GArray *nesting, SceneSlot slot)
{
    return slot >= 0 && slot < (int)nesting->len ? g_array_index(nesting, Nest, slot) : AT_TOP;
}

/* What all of these have in common. */
static Nest common_nest(const GArray *nesting, const Scene *scene, const char *const *ids)
{
    Nest common = nest_in(nesting, scene_slot_of(scene, *ids));
    for (; *ids; ids++) {
        Nest other = nest_in(nesting, scene_slot_of(scene, *ids));
        common.hidden &= other.hidden;
        common.locked &= other.locked;
        while (common.folder != other.folder) {
            Nest *deeper = common.depth > other.depth ? &common : &other;
            deeper->folder = nest_in(nesting, deeper->folder).folder;
            deeper->depth--;
        }
    }
    return common;
}

/* Returns whether any found a folder, which those that name it may then share. */
static bool place_attachments(GArray *nesting, const Scene *scene)
{
    bool placed = false;
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *object = scene_object(scene, i);
        Nest *nest = nest_at(nesting, scene_slot_at(scene, i));
        if (nest->folder != NO_SLOT || !class_descriptor(object->class)->belongs_to_named)
            continue;
        g_auto(GStrv) named = object_dup_references(object);
        *nest = common_nest(nesting, scene, (const char *const *)named);
        placed |= nest->folder != NO_SLOT;
    }
    return placed;
}

static GArray *nesting_new(const Scene *scene)
{
    GArray *nesting = g_array_new(FALSE, FALSE, sizeof(Nest));
    g_autoptr(GPtrArray) groups = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    int slots = 0;
    for (int i = 0; i < scene_count(scene); i++) {
        slots = MAX(slots, scene_slot_at(scene, i) + 1);
        if (object_as_group(scene_object(scene, i)))
            g_ptr_array_add(groups, scene_object(scene, i)->id);
    }
    if (groups->len == 0)
        return nesting;
    g_array_set_size(nesting, slots);
    for (SceneSlot slot = 0; slot < slots; slot++)
        *nest_at(nesting, slot) = (Nest){NO_SLOT, UNKNOWN_DEPTH};

    const char *const *ids = (const char *const *)groups->pdata;
    note_members(nesting, scene, ids);
    g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(SceneSlot));
    for (int i = 0; i < scene_count(scene); i++)
        find_depth(nesting, scene_slot_at(scene, i), way);
    hand_down(nesting, scene, ids, true);
    hand_down(nesting, scene, ids, false);
    for (int pass = 0; pass < LONGEST_CHAIN && place_attachments(nesting, scene);)
        pass++;
    return nesting;
}

static const GArray *nesting_of(const Scene *scene)
{
    const GArray *known = scene_known_nesting(scene);
    return known ? known : scene_keep_nesting(scene, nesting_new(scene));
}

static Nest nest_of(const Scene *scene, const char *id)
{
    const GArray *nesting = nesting_of(scene);
    return nesting->len > 0 ? nest_in(nesting, scene_slot_of(scene, id)) : AT_TOP;
}

bool scene_has_groups(const Scene *scene)
{
    return nesting_of(scene)->len > 0;
}

const Object *scene_folder_of(const Scene *scene, const char *id)
{
    return scene_object_in(scene, nest_of(scene, id).folder);
}

int scene_depth_of(const Scene *scene, const char *id)
{
    return nest_of(scene, id).depth;
}

const Object *scene_common_folder(const Scene *scene, const char *const *ids)
{
    return scene_object_in(scene, common_nest(nesting_of(scene), scene, ids).folder);
}

bool scene_hides(const Scene *scene, const Object *object)
{
    return object->hidden || nest_of(scene, object->id).hidden;
}

bool scene_locks(const Scene *scene, const Object *object)
{
    return object->locked || nest_of(scene, object->id).locked;
}

GPtrArray *scene_list_contents(const Scene *scene, const char *const *ids)
{
    g_autoptr(GPtrArray) members = scene_list_members_of_all(scene, ids);
    GPtrArray *contents = g_ptr_array_new_null_terminated(members->len + 1, NULL, TRUE);
    bool has_group = false;
    for (guint i = 0; i < members->len; i++) {
        g_ptr_array_add(contents, ((const Object *)members->pdata[i])->id);
        has_group = has_group || object_as_group(members->pdata[i]);
    }
    if (!has_group)
        return contents;

    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < members->len; i++)
        g_hash_table_add(found, members->pdata[i]);
    const GArray *nesting = nesting_of(scene);
    for (int i = 0; i < scene_count(scene); i++) {
        const Object *folder = scene_object_in(scene, nest_in(nesting, scene_slot_at(scene, i)).folder);
        if (folder && g_hash_table_contains(found, folder) &&
            !g_hash_table_contains(found, scene_object(scene, i)))
            g_ptr_array_add(contents, scene_object(scene, i)->id);
    }
    return contents;
}

GPtrArray *scene_list_outermost(const Scene *scene, const char *const *ids)
{
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    for (const char *const *id = ids; *id; id++)
        if (object_as_group(scene_find(scene, *id)))
            g_hash_table_add(groups, (gpointer)scene_find(scene, *id));
    GPtrArray *outermost = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (; *ids; ids++) {
        const Object *folder = g_hash_table_size(groups) > 0 ? scene_folder_of(scene, *ids) : NULL;
        while (folder && !g_hash_table_contains(groups, folder))
            folder = scene_folder_of(scene, folder->id);
        if (!folder)
            g_ptr_array_add(outermost, (gpointer)*ids);
    }
    return outermost;
}
