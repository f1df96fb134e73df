/* Edits as lists: building, inverting and merging them. */
#include "scene/edit.h"

struct Edit {
    char *name;
    GArray *operations;
    GStringChunk *strings;
};

static void clear_operation(gpointer data)
{
    Operation *operation = data;
    object_unref(operation->object);
    g_clear_pointer(&operation->before, g_variant_unref);
    g_clear_pointer(&operation->after, g_variant_unref);
}

Edit *edit_new(const char *name)
{
    Edit *edit = g_atomic_rc_box_new(Edit);
    *edit = (Edit){g_strdup(name), g_array_new(false, false, sizeof(Operation)), g_string_chunk_new(64)};
    g_array_set_clear_func(edit->operations, clear_operation);
    return edit;
}

static void clear_edit(gpointer data)
{
    Edit *edit = data;
    g_free(edit->name);
    g_array_unref(edit->operations);
    g_string_chunk_free(edit->strings);
}

Edit *edit_ref(Edit *edit)
{
    return g_atomic_rc_box_acquire(edit);
}

void edit_unref(Edit *edit)
{
    if (edit)
        g_atomic_rc_box_release_full(edit, clear_edit);
}

static const char *keep_string(Edit *edit, const char *string)
{
    return string ? g_string_chunk_insert(edit->strings, string) : NULL;
}

static GVariant *keep_value(GVariant *value)
{
    return value ? g_variant_ref_sink(value) : NULL;
}

void edit_append(Edit *edit, const Operation *operation)
{
    Operation copy = *operation;
    copy.id = keep_string(edit, copy.object ? copy.object->id : copy.id);
    copy.key = keep_string(edit, copy.key);
    copy.object = copy.object ? object_ref(copy.object) : NULL;
    copy.before = keep_value(copy.before);
    copy.after = keep_value(copy.after);
    g_array_append_val(edit->operations, copy);
}

const char *edit_name(const Edit *edit)
{
    return edit->name;
}

int edit_count(const Edit *edit)
{
    return edit->operations->len;
}

const Operation *edit_operation(const Edit *edit, int index)
{
    g_assert(index >= 0 && index < edit_count(edit));
    return &g_array_index(edit->operations, Operation, index);
}

Effect edit_effect(const Edit *edit)
{
    Effect effect = EFFECT_APPEARANCE;
    for (int i = 0; i < edit_count(edit); i++)
        effect = MAX(effect, edit_operation(edit, i)->effect);
    return effect;
}

Edit *edit_invert(const Edit *edit)
{
    Edit *inverse = edit_new(edit->name);
    for (int i = edit_count(edit) - 1; i >= 0; i--) {
        const Operation *done = edit_operation(edit, i);
        Operation undone = *done;
        undone.before = done->after;
        undone.after = done->before;
        if (done->kind == OPERATION_ADD)
            undone.kind = OPERATION_REMOVE;
        else if (done->kind == OPERATION_REMOVE)
            undone.kind = OPERATION_ADD;
        else if (done->kind == OPERATION_RENAME)
            undone.id = g_variant_get_string(done->after, NULL);
        edit_append(inverse, &undone);
    }
    return inverse;
}

/* After such an operation a name may stand for something else, so no set may be moved across it. */
static bool changes_names(const Operation *operation)
{
    return operation->kind != OPERATION_SET || operation->type == PROPERTY_SHAPE ||
           operation->type == PROPERTY_SHAPES || g_str_equal(operation->key, "kind");
}

/* `sets` gives, for each name, one more than the index of the set that a later one may join. */
static void merge_operation(Edit *merged, GHashTable *sets, const Operation *operation)
{
    if (changes_names(operation)) {
        g_hash_table_remove_all(sets);
        edit_append(merged, operation);
        return;
    }
    g_autofree char *name = g_strconcat(operation->id, ".", operation->key, NULL);
    int found = GPOINTER_TO_INT(g_hash_table_lookup(sets, name));
    if (found) {
        Operation *earlier = &g_array_index(merged->operations, Operation, found - 1);
        g_clear_pointer(&earlier->after, g_variant_unref);
        earlier->after = keep_value(operation->after);
    } else {
        edit_append(merged, operation);
        g_hash_table_insert(sets, g_steal_pointer(&name), GINT_TO_POINTER(edit_count(merged)));
    }
}

Edit *edit_merge(const Edit *first, const Edit *second)
{
    Edit *merged = edit_new(first->name);
    g_autoptr(GHashTable) sets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < edit_count(first); i++)
        merge_operation(merged, sets, edit_operation(first, i));
    for (int i = 0; i < edit_count(second); i++)
        merge_operation(merged, sets, edit_operation(second, i));
    return merged;
}
