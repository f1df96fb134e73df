/* Keeps formulas true to an edit, and finds what to say when it replaces, defies or orphans one. */
#include "config.h"

#include "editor/document/formula-edits.h"

#include "scene/formula-names.h"
#include "simulation/acts/program.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_NAMES = 4,
};

bool path_formula_is_start(const Path *path)
{
    return tense_of(path) == TENSE_START;
}

bool path_formula_survives_glue(const Path *path)
{
    const char *key = path->property->key;
    return path->property->owner == OWNER_OBJECT ? g_str_equal(key, "mass") || g_str_equal(key, "charge")
                                                 : !g_str_equal(key, "offset") && !g_str_equal(key, "angle");
}

/* One of an object's formulas, before and after. */
typedef struct {
    Path path; /* in the object after */
    const char *before, *after;
    bool number_changed;
} FormulaChange;

static bool compare_at(const Object *before, const Object *after, const char *key, FormulaChange *change)
{
    Path old;
    if (!path_resolve_in(before, key, &old, NULL) || !path_resolve_in(after, key, &change->path, NULL))
        return false;
    change->before = path_formula(&old);
    change->after = path_formula(&change->path);
    g_autoptr(GVariant) old_number = path_get(&old);
    g_autoptr(GVariant) new_number = path_get(&change->path);
    change->number_changed = !value_equal(old_number, new_number);
    return true;
}

void draft_keep_start_formulas(Scene *draft, const Scene *shown)
{
    for (int i = 0; i < scene_count(shown); i++) {
        const Object *before = scene_object(shown, i);
        for (GStrv pair = before->formulas; pair && *pair; pair += 2) {
            const Object *after = scene_find(draft, before->id);
            FormulaChange change;
            if (after && after != before && compare_at(before, after, pair[0], &change) &&
                change.number_changed && change.after && path_formula_is_start(&change.path))
                object_set_formula(scene_alter(draft, before->id), pair[0], pair[1], NULL);
        }
    }
}

static GHashTable *list_ids(const Edit *edit, OperationKind kind)
{
    GHashTable *ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < edit_count(edit); i++)
        if (edit_operation(edit, i)->kind == kind)
            g_hash_table_add(ids, edit_operation(edit, i)->object->id);
    return ids;
}

static char *tell_of_orphans(const Edit *edit, const Scene *shown, const Scene *draft)
{
    g_autoptr(GHashTable) removed = list_ids(edit, OPERATION_REMOVE);
    g_autoptr(GString) users = g_string_new(NULL);
    int count = 0;
    for (int i = -1; g_hash_table_size(removed) > 0 && i < scene_count(draft) && count <= MOST_NAMES; i++) {
        const Object *object = i < 0 ? scene_world(draft) : scene_object(draft, i);
        if (!object_formulas_name_any(object, shown, removed))
            continue;
        g_string_append_printf(users, "%s%s", count > 0 ? ", " : "", count < MOST_NAMES ? object->id : "…");
        count++;
    }
    return count > 0 ? g_strdup_printf(_("What you deleted is still named in formulas of %s"), users->str)
                     : NULL;
}

static char *tell_of_formula(const Object *before, const Object *after, const char *key, bool at_start)
{
    FormulaChange change;
    if (!compare_at(before, after, key, &change))
        return NULL;
    g_autofree char *name = g_strconcat(after->id, ".", key, NULL);
    bool is_same = g_strcmp0(change.before, change.after) == 0;
    if (!change.after)
        return g_strdup_printf(_("%s no longer follows a formula"), name);
    if (!at_start && path_formula_is_start(&change.path))
        return is_same ? NULL
                       : g_strdup_printf(_("The formula for %s gives its start. Reset to see it."), name);
    return is_same && change.number_changed
               ? g_strdup_printf(_("%s follows a formula, so it stays as that says"), name)
               : NULL;
}

static char *tell_of_object(const Object *before, const Object *after, bool at_start)
{
    char *notice = NULL;
    for (GStrv pair = before->formulas; pair && *pair && !notice; pair += 2)
        notice = tell_of_formula(before, after, pair[0], at_start);
    for (GStrv pair = after->formulas; pair && *pair && !notice; pair += 2)
        notice = tell_of_formula(before, after, pair[0], at_start);
    return notice;
}

/* Such a formula could not be shifted along with its copy. */
static char *tell_of_copy(const Object *copy, const Scene *draft, GHashTable *added)
{
    for (GStrv pair = copy->formulas; pair && *pair; pair += 2) {
        Path path;
        if (path_resolve_in(copy, pair[0], &path, NULL) && g_str_equal(path.property->key, "position") &&
            formula_names_any(pair[1], draft, added))
            return g_strdup_printf(_("%s is placed by a formula, which now names the copies"), copy->id);
    }
    return NULL;
}

static char *tell_of_formula_left(const Object *body, bool is_absorbed)
{
    for (GStrv pair = object_as_body(body) ? body->formulas : NULL; pair && *pair; pair += 2) {
        Path path;
        if (path_resolve_in(body, pair[0], &path, NULL) && !path_formula_survives_glue(&path) &&
            (is_absorbed || path.property->owner != OWNER_OBJECT)) {
            g_autofree char *name = g_strconcat(body->id, ".", pair[0], NULL);
            return g_strdup_printf(_("%s no longer follows a formula"), name);
        }
    }
    return NULL;
}

/* Glue and Unglue hand shapes from one body to another, and not every formula can go with them. */
static char *tell_of_shapes(const Edit *edit, const Scene *shown, const Scene *draft)
{
    bool absorbs = false;
    char *notice = NULL;
    for (int i = 0; i < edit_count(edit) && !notice; i++) {
        const Operation *operation = edit_operation(edit, i);
        const Object *before = scene_find(shown, operation->id);
        if (operation->kind != OPERATION_SET || operation->type != PROPERTY_SHAPES || !before)
            continue;
        absorbs |= object_shape_count(scene_find(draft, before->id)) > object_shape_count(before);
        if (scene_count(draft) > scene_count(shown))
            notice = tell_of_formula_left(before, false);
    }
    for (int i = 0; absorbs && i < edit_count(edit) && !notice; i++)
        if (edit_operation(edit, i)->kind == OPERATION_REMOVE)
            notice = tell_of_formula_left(edit_operation(edit, i)->object, true);
    return notice;
}

char *edit_dup_formula_notice(const Edit *edit, const Scene *shown, const Scene *draft, bool at_start)
{
    char *notice = tell_of_orphans(edit, shown, draft);
    if (!notice)
        notice = tell_of_shapes(edit, shown, draft);
    g_autoptr(GHashTable) added = list_ids(edit, OPERATION_ADD);
    for (int i = 0; i < edit_count(edit) && !notice; i++) {
        const Operation *operation = edit_operation(edit, i);
        /* A rename changes texts, but not what they mean. */
        if (operation->kind == OPERATION_RENAME)
            break;
        if (operation->kind == OPERATION_ADD)
            notice = tell_of_copy(operation->object, draft, added);
        else if (operation->kind == OPERATION_SET && scene_find(shown, operation->id))
            notice =
                tell_of_object(scene_find(shown, operation->id), scene_find(draft, operation->id), at_start);
    }
    return notice;
}
