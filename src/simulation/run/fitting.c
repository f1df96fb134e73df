/* Applies as much of an edit as fits a scene. */
#include "simulation/run/simulation-private.h"

#include "scene/references.h"

/* Operations of one kind, all at once: each pass costs as much as the scene is large. */
static bool apply_together(Scene *scene, const Operation *const *operations, guint count)
{
    if (operations[0]->kind == OPERATION_REMOVE) {
        g_autofree const char **ids = g_new0(const char *, count + 1);
        for (guint i = 0; i < count; i++)
            ids[i] = operations[i]->id;
        scene_remove_with_dependants(scene, ids);
        return true;
    }
    if (operations[0]->kind == OPERATION_RENAME)
        return count == 1 &&
               scene_rename(scene, operations[0]->id, g_variant_get_string(operations[0]->after, NULL), NULL);

    g_autoptr(Edit) part = edit_new("");
    for (guint i = 0; i < count; i++)
        edit_append(part, operations[i]);
    return edit_apply(part, scene, NULL);
}

/* Halves the operations until they fit, and adds those that do not to `misfits`, if given. */
static void apply_in_halves(Scene *scene, const Operation *const *operations, guint count, GPtrArray *misfits)
{
    if (apply_together(scene, operations, count))
        return;
    if (count > 1) {
        apply_in_halves(scene, operations, count / 2, misfits);
        apply_in_halves(scene, operations + count / 2, count - count / 2, misfits);
    } else if (misfits != NULL) {
        g_ptr_array_add(misfits, (gpointer)operations[0]);
    }
}

static void apply_in_parts(Scene *scene, const Operation *const *operations, guint count, GPtrArray *misfits)
{
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && operations[end]->kind == operations[first]->kind)
            end++;
        apply_in_halves(scene, operations + first, end - first, misfits);
    }
}

/* The scene in the window may have objects that the run has not yet, or no longer, at this step. */
void scene_apply_fitting(Scene *scene, const Edit *edit)
{
    if (edit_apply(edit, scene, NULL))
        return;

    /* An operation may need a later one first, as a joint needs the bodies that are added with it. */
    g_autoptr(GPtrArray) postponed = g_ptr_array_new();
    g_autofree const Operation **operations = g_new(const Operation *, (guint)edit_count(edit));
    for (int i = 0; i < edit_count(edit); i++)
        operations[i] = edit_operation(edit, i);
    apply_in_parts(scene, operations, (guint)edit_count(edit), postponed);
    apply_in_parts(scene, (const Operation *const *)postponed->pdata, postponed->len, NULL);
}
