/* Puts a new id into a branch's start, log and amendments. */
#include "simulation/timeline/renaming.h"

#include "scene/path.h"
#include "scene/references.h"

typedef struct {
    GHashTable *new_ids;
    const Scene *scene;
} Renaming;

static const char *rename_id(Renaming renaming, const char *id)
{
    const char *new_id = id != NULL ? g_hash_table_lookup(renaming.new_ids, id) : NULL;
    return new_id != NULL ? new_id : id;
}

static Object *rename_object(Renaming renaming, const Object *object)
{
    Object *copy = object_copy(object);
    object_set_id(copy, rename_id(renaming, object->id));
    object_redirect(copy, renaming.scene, renaming.new_ids);
    return copy;
}

static GVariant *rename_order(Renaming renaming, GVariant *order)
{
    g_autofree const char **ids = g_variant_get_strv(order, NULL);
    for (const char **id = ids; *id != NULL; id++)
        *id = rename_id(renaming, *id);
    return g_variant_ref_sink(g_variant_new_strv(ids, -1));
}

/* Only an object knows which parts of a value are ids, so the value is lent to a copy of its owner. */
static GVariant *rename_value(Renaming renaming, const Operation *operation, GVariant *value)
{
    if (value == NULL)
        return NULL;
    if (operation->kind == OPERATION_REORDER)
        return rename_order(renaming, value);
    if (operation->kind == OPERATION_RENAME)
        return g_variant_ref_sink(
            g_variant_new_string(rename_id(renaming, g_variant_get_string(value, NULL))));
    const Object *owner = scene_find(renaming.scene, rename_id(renaming, operation->id));
    g_autoptr(Object) holder = owner != NULL ? object_copy(owner) : NULL;
    if (holder == NULL || !object_set(holder, operation->key, value, NULL))
        return g_variant_ref(value);
    object_redirect(holder, renaming.scene, renaming.new_ids);
    Path path;
    return path_resolve_in(holder, operation->key, &path, NULL) ? path_get(&path) : g_variant_ref(value);
}

static Edit *rename_edit(Renaming renaming, const Edit *edit)
{
    Edit *renamed = edit_new(edit_name(edit));
    for (int i = 0; i < edit_count(edit); i++) {
        Operation operation = *edit_operation(edit, i);
        g_autoptr(Object) object =
            operation.object != NULL ? rename_object(renaming, operation.object) : NULL;
        g_autoptr(GVariant) before = rename_value(renaming, &operation, operation.before);
        g_autoptr(GVariant) after = rename_value(renaming, &operation, operation.after);
        operation.id = rename_id(renaming, operation.id);
        operation.object = object;
        operation.before = before;
        operation.after = after;
        edit_append(renamed, &operation);
    }
    return renamed;
}

static void copy_amendments(Renaming renaming, const Branch *from, Branch *to, guint count)
{
    while (to->amendments->len < count)
        g_ptr_array_add(to->amendments, rename_edit(renaming, from->amendments->pdata[to->amendments->len]));
}

Branch *branch_new_renamed(const Branch *branch, const char *id, const char *new_id, const Scene *scene)
{
    g_autoptr(GHashTable) new_ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(new_ids, (gpointer)id, (gpointer)new_id);
    Renaming renaming = {new_ids, scene};

    Branch *renamed = branch_copy(branch);
    branch_truncate(renamed, branch_end(branch), 0);
    keyframes_clear(&renamed->keyframes);
    keyframes_init(&renamed->keyframes);
    g_ptr_array_set_size(renamed->amendments, 0);
    g_ptr_array_set_size(renamed->worst_steps, 0);
    /* An object that came later is not there yet. */
    scene_rename(renamed->start, id, new_id, NULL);

    for (guint i = 0; i < branch->log->len; i++) {
        const Entry *entry = branch_entry(branch, i);
        Input input = entry->input;
        g_autoptr(Edit) edit = input.kind == INPUT_EDIT ? rename_edit(renaming, input.edit) : NULL;
        input.edit = edit;
        if (input.kind != INPUT_KEY_DOWN && input.kind != INPUT_KEY_UP)
            input.name = rename_id(renaming, input.name);
        copy_amendments(renaming, branch, renamed, entry->amendments);
        branch_log(renamed, entry->step, &input);
    }
    copy_amendments(renaming, branch, renamed, branch->amendments->len);
    return renamed;
}
