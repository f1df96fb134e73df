/* Applies an edit to a draft, checks the result, and only then lets it replace the scene. */
#include "config.h"

#include "scene/edit.h"

#include "scene/path.h"
#include "scene/poses.h"
#include "scene/references.h"

#include <glib/gi18n-lib.h>

static bool blame(const char *id, GError **error)
{
    g_prefix_error(error, "%s: ", id);
    return false;
}

/* Neighbouring additions, or removals, take one pass over the scene between them. */
static int batch_length(const Edit *edit, int first)
{
    const Operation *operations = edit_operation(edit, first);
    OperationKind kind = operations->kind;
    int length = 1;
    while (first + length < edit_count(edit) && operations[length].kind == kind &&
           (kind == OPERATION_REMOVE ||
            (kind == OPERATION_ADD && operations[length].index > operations[length - 1].index)))
        length++;
    return length;
}

static bool apply_additions(const Operation *operations, int count, Scene *draft, GError **error)
{
    if (!scene_count_check((size_t)scene_count(draft) + count, error))
        return false;
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < count; i++) {
        const Object *object = operations[i].object;
        if (!id_check(object->id, error) || !scene_check_free(draft, object->id, error))
            return false;
        if (!g_hash_table_add(added, object->id))
            return scene_fail(error, SCENE_ERROR_BAD_VALUE, _("“%s” is listed twice."), object->id);
        if (!object_check(object, error))
            return blame(object->id, error);
    }
    g_autofree const Object **objects = g_new(const Object *, count);
    g_autofree int *indices = g_new(int, count);
    for (int i = 0; i < count; i++) {
        objects[i] = object_ref(operations[i].object);
        indices[i] = operations[i].index;
    }
    scene_insert(draft, objects, indices, count);
    return true;
}

static bool apply_removals(const Operation *operations, int count, Scene *draft, GError **error)
{
    g_autofree const char **ids = g_new0(const char *, count + 1);
    for (int i = 0; i < count; i++) {
        ids[i] = operations[i].id;
        if (!scene_require(draft, ids[i], error))
            return false;
    }
    scene_remove(draft, ids);
    return true;
}

static bool apply_rename(const Operation *operation, Scene *draft, GError **error)
{
    const char *new_id = g_variant_get_string(operation->after, NULL);
    const Object *object = scene_require(draft, operation->id, error);
    if (!object || !id_check(operation->id, error) || !id_check(new_id, error) ||
        !scene_check_free(draft, new_id, error))
        return false;
    Object *renamed = object_copy(object);
    object_set_id(renamed, new_id);
    scene_replace_at(draft, scene_index_of(draft, operation->id), renamed);
    return true;
}

static bool apply_set(const Operation *operation, Scene *draft, GError **error)
{
    if (!scene_require(draft, operation->id, error))
        return false;
    if (object_set(scene_alter(draft, operation->id), operation->key, operation->after, error))
        return true;
    g_prefix_error(error, "%s.%s: ", operation->id, operation->key);
    return false;
}

static bool apply_batch(const Operation *operations, int count, Scene *draft, GError **error)
{
    switch (operations->kind) {
    case OPERATION_ADD:
        return apply_additions(operations, count, draft, error);
    case OPERATION_REMOVE:
        return apply_removals(operations, count, draft, error);
    case OPERATION_RENAME:
        return apply_rename(operations, draft, error);
    case OPERATION_SET:
        return apply_set(operations, draft, error);
    case OPERATION_REORDER:
        break;
    }
    g_autofree const char **ids = g_variant_get_strv(operations->after, NULL);
    scene_reorder(draft, ids);
    return true;
}

/* After sets alone, only the objects that changed can be at fault. */
static bool check_draft(const Scene *draft, const Scene *scene, bool sets_alone, GError **error)
{
    for (int i = 0; i < scene_count(draft); i++) {
        const Object *object = scene_object(draft, i);
        if (sets_alone && object == scene_object(scene, i))
            continue;
        if (!object_check_rules(object, error) || !scene_check_references(draft, object, NULL, error))
            return blame(object->id, error);
    }
    return true;
}

bool edit_apply(const Edit *edit, Scene *scene, GError **error)
{
    g_autoptr(Scene) draft = scene_copy(scene);
    bool sets_alone = true;
    for (int i = 0; i < edit_count(edit);) {
        int length = batch_length(edit, i);
        if (!apply_batch(edit_operation(edit, i), length, draft, error))
            return false;
        sets_alone = sets_alone && edit_operation(edit, i)->kind == OPERATION_SET;
        i += length;
    }
    if (!check_draft(draft, scene, sets_alone, error))
        return false;
    scene_resolve(draft);
    scene_swap(scene, draft);
    return true;
}

bool edit_revert(const Edit *edit, Scene *scene, GError **error)
{
    g_autoptr(Edit) inverse = edit_invert(edit);
    return edit_apply(inverse, scene, error);
}
