/* An ordered set of ids. */
#include "editor/document/selection.h"

struct Selection {
    GPtrArray *ids;
    GHashTable *members; /* borrows the strings of `ids` */
};

Selection *selection_new(const char *const *ids)
{
    Selection *selection = g_new(Selection, 1);
    selection->ids = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    selection->members = g_hash_table_new(g_str_hash, g_str_equal);
    for (; ids && *ids; ids++)
        selection_add(selection, *ids);
    return selection;
}

void selection_free(Selection *selection)
{
    g_hash_table_unref(selection->members);
    g_ptr_array_unref(selection->ids);
    g_free(selection);
}

void selection_add(Selection *selection, const char *id)
{
    if (!id || selection_has(selection, id))
        return;
    char *copy = g_strdup(id);
    g_ptr_array_add(selection->ids, copy);
    g_hash_table_add(selection->members, copy);
}

bool selection_has(const Selection *selection, const char *id)
{
    return id && g_hash_table_contains(selection->members, id);
}

int selection_count(const Selection *selection)
{
    return (int)selection->ids->len;
}

const char *const *selection_ids(const Selection *selection)
{
    return (const char *const *)selection->ids->pdata;
}
